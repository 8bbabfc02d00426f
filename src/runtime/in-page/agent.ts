import { copyTree, type CopiedElement } from '../../read/live/copy-tree.js';
import { builtIn, documentOf, elementOf, isWithin, type Root } from '../../read/live/nodes.js';
import { addressFinder, type ElementAddress } from '../../read/live/selector.js';
import { Changes } from './changes.js';
import { clickPoint } from './click-point.js';
import { ControlAgent } from './control-agent.js';
import { Elements } from './elements.js';
import { FieldAgent } from './field-agent.js';
import { SceneAgent } from './scene-agent.js';

export interface DescribedDocument {
  tree: CopiedElement;
  url: string;
  /** The numbers of the first and last element in the agent's root. */
  scope: [number, number];
}

/** Where a clickable leads. */
export interface Destination {
  /** A link's full address. */
  href?: string;
  /** A click sends a form. */
  submits: boolean;
}

/** Describes a part of a page and acts on it. It takes no Wasm, so that it runs under any content security policy. */
export class Agent {
  readonly elements: Elements;
  readonly fields: FieldAgent;
  readonly scene: SceneAgent;
  readonly controls: ControlAgent;
  readonly changes: Changes;

  /** `first` is the number of the first element. */
  constructor(root: Root, first?: number) {
    this.elements = new Elements(root, first);
    this.fields = new FieldAgent(this.elements);
    this.scene = new SceneAgent(this.elements);
    this.controls = new ControlAgent(this.elements);
    this.changes = new Changes(this.elements);
  }

  tree(ignore: readonly string[] = []): CopiedElement {
    return copyTree(this.elements.root, ignore).tree;
  }

  /** The whole document, since a danger may lie outside the root. In a new agent, an element's number is then its `index`. */
  document(): DescribedDocument {
    const document = documentOf(this.elements.root);
    const { tree, elements } = copyTree(document);
    for (const element of elements) this.elements.numberOf(element);
    const root = elementOf(this.elements.root);
    const url = builtIn(document, 'URL');
    return {
      tree,
      url: url.startsWith('about:') ? builtIn(document, 'baseURI') : url,
      scope: [elements.indexOf(root), elements.findLastIndex((element) => isWithin(element, root))],
    };
  }

  addresses(numbers: number[]): ElementAddress[] {
    const addressOf = addressFinder(documentOf(this.elements.root));
    return numbers.map((number) => addressOf(this.elements.get(number)));
  }

  destinations(numbers: number[]): Destination[] {
    return numbers.map((number) => {
      const element = this.elements.get(number) as HTMLButtonElement & { href?: unknown };
      return {
        ...(typeof element.href === 'string' && element.href && { href: element.href }),
        submits: Boolean(element.form) && isSubmit(element),
      };
    });
  }

  clickPoint(number: number, others: number[]): ReturnType<typeof clickPoint> {
    return clickPoint(this.elements.get(number), new Set(others.map((other) => this.elements.get(other))));
  }
}

function isSubmit(button: Element): boolean {
  return ['submit', 'image'].includes((button as HTMLButtonElement).type);
}
