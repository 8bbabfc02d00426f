// Reads back which form each function of a generated file was written for. It knows the Playwright and Cypress
// files of every release, since each has the comment of `sourceComment` above a form's first export.

export interface EarlierFunction {
  /** What follows `fill` and `submit`. */
  name: string;
  /** The form's file, as its comment gives it. */
  file: string;
  /** Its kind and the strings in its code, as they are written. */
  texts: string[];
}

const FORM_START =
  /^\/\*\* The ([\w-]+ )?form in (.+)\. \*\/\r?\nexport (?:const plan|(?:async )?function fill)(\w+)/gm;
const STRING = /(['"])(?:\\.|(?!\1)[^\\\n])*\1/g;
/** Release 0.1.0 numbered the forms that shared a name: `Create`, `Create_2`. None of them has a right to it. */
const NUMBERED = /_\d{1,4}$/;

export function earlierFunctions(code: string): EarlierFunction[] {
  const starts = [...code.matchAll(FORM_START)];
  const found = starts.map(({ 0: start, 1: kind = '', 2: file, 3: name, index }, place) => {
    const rest = code.slice(index + start.length, starts[place + 1]?.index);
    // Helpers may follow the last form's `submit` function.
    const end = rest.indexOf('\n}', Math.max(0, rest.indexOf(`function submit${name}(`)));
    return { name, file, texts: [kind, ...(rest.slice(0, end).match(STRING) ?? [])] };
  });
  const shared = new Set(
    found.flatMap(({ name }) => (NUMBERED.test(name) ? name.replace(NUMBERED, '') : [])),
  );
  return found.filter(({ name }) => !shared.has(name));
}
