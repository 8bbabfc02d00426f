import type { Address } from './kernels.js';
import type { Workspace } from './workspace.js';

/** Numbers and strings for a kernel, which reads them in the same order as a `Message` of `assembly/message.ts`. */
export class Message {
  protected readonly numbers: number[] = [];
  protected strings = '';

  number(value: number): void {
    this.numbers.push(value);
  }

  /** Their count, and then the numbers. */
  list(values: readonly number[]): void {
    this.numbers.push(values.length, ...values);
  }

  string(text: string): void {
    this.numbers.push(text.length);
    this.strings += text;
  }

  /** Runs a kernel that makes objects, and gives a view of its reply. Lay out all else that it needs before. */
  send(workspace: Workspace, kernel: (message: Address) => Address): Float64Array {
    const numbers = workspace.reserve(Float64Array, this.numbers.length);
    workspace.view(Float64Array, numbers, this.numbers.length).set(this.numbers);
    const message = workspace.putRecord(numbers, workspace.putText(this.strings));
    return workspace.replyOf(() => kernel(message));
  }
}
