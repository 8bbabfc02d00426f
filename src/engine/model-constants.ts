// The kernels import this file too, so it holds nothing but constants.

/** Enough to put a topic behind every possible one. */
export const IMPOSSIBLE_PENALTY = 30;
/** A form's kind shows in its first questions. */
export const MAX_TELLING_QUESTIONS = 30;
