import { dump } from 'js-yaml';
import { asciiOnly, header } from './literals.js';
import type { GeneratedFile } from './target.js';

/** Every string is quoted and on one line: ZAP and katana would read `no`, `010` and `12:30` as other types. */
export function yamlFile(path: string, content: unknown, usage: string[]): GeneratedFile {
  const written = dump(content, { quoteStyle: 'double', forceQuotes: true, lineWidth: -1, noRefs: true });
  // YAML 1.1 takes these for line ends or refuses them, where JSON leaves them be.
  const text = written.replace(/[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g, asciiOnly);
  return { path, text: [...header('#', usage), text].join('\n') };
}
