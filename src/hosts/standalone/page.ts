// `page.cjs`, which runs in a browser: beside Cypress's tests, and in the pages that Crawljax and katana open.
export { installGuide } from './crawlers/guide.js';
export { filler, submitter } from './cypress.js';
