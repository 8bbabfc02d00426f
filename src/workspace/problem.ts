/** A file or folder that could not be done, while the rest were. */
export interface Problem {
  path: string;
  message: string;
}

/** The problem of a PATH that names nothing. */
export const NOT_FOUND = 'no such file or folder';

/** An error's message on one line. */
export function messageOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return message.replace(/\s*\n\s*/g, ' ').trim();
}

/** Runs a step, and puts its place before any error's message. */
export async function within<Result>(place: string, step: () => Promise<Result>): Promise<Result> {
  try {
    return await step();
  } catch (error) {
    throw new Error(`${place}: ${messageOf(error)}`, { cause: error });
  }
}
