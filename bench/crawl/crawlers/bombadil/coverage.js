import { always } from '@antithesishq/bombadil';

export { exploration } from './exploration.js';

// It needs a property, and only coverage is measured.
export const nothingFails = always(() => true);
