import { messageOf } from '../../workspace/problem.js';
import { type Html, markup } from '../../emit/reports/html.js';
import { SOURCE_EXTENSIONS } from '../../read/templates/languages.js';
import { renderFields } from './fields-view.js';
import { FORM_SAMPLES, PAIR_SAMPLES } from './samples.js';
import { renderVerdict } from './states-view.js';
import { endingFor } from './syntax.js';

const TYPING_PAUSE = 120;

function element<Kind extends HTMLElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

/** Keeps an answer up to date with its inputs. Returns a function that asks again. */
function follow(inputs: HTMLElement[], output: HTMLElement, answer: () => Promise<Html>): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const refresh = (delay = 0): void => {
    clearTimeout(timer);
    output.ariaBusy = 'true';
    const own = (timer = setTimeout(async () => {
      const html = await answer().catch((error) => markup`<p class="as-error">${messageOf(error)}</p>`);
      if (own !== timer) return;
      output.innerHTML = html.source;
      output.ariaBusy = 'false';
    }, delay));
  };
  for (const input of inputs) input.addEventListener('input', () => refresh(TYPING_PAUSE));
  return refresh;
}

/** Adds a button for each sample, and shows the first. */
function offer<Sample extends { name: string }>(
  place: HTMLElement,
  samples: Sample[],
  show: (sample: Sample) => void,
): void {
  for (const sample of samples) {
    place.append(
      Object.assign(document.createElement('button'), {
        textContent: sample.name,
        onclick: () => show(sample),
      }),
    );
  }
  show(samples[0]);
}

const [source, pageA, pageB] = ['markup', 'page-a', 'page-b'].map(element<HTMLTextAreaElement>);
const syntax = element<HTMLSelectElement>('syntax');
let seed = 1;

const automatic = new Option('', '');
syntax.append(
  automatic,
  ...[...SOURCE_EXTENSIONS].sort().map((extension) => new Option(`.${extension}`, extension)),
);
const refreshFields = follow([source, syntax], element('topics'), () => {
  const ending = endingFor(source.value);
  automatic.text = `Automatic (.${ending})`;
  return renderFields(source.value, syntax.value || ending, seed);
});
const refreshVerdict = follow([pageA, pageB], element('verdict'), () =>
  renderVerdict(pageA.value, pageB.value),
);

element('reseed').addEventListener('click', () => {
  seed++;
  refreshFields();
});
offer(element('form-samples'), FORM_SAMPLES, (sample) => {
  [source.value, syntax.value] = [sample.text, ''];
  refreshFields();
});
offer(element('pair-samples'), PAIR_SAMPLES, ({ a, b }) => {
  [pageA.value, pageB.value] = [a, b];
  refreshVerdict();
});
