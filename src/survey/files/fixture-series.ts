import type { IndexedFile } from '../../file-index/tree.ts';

const PLAIN_IN_A_ROW = 100;

/** A test corpus repeats a few names, such as `input.js`, thousands of times. Opening them all would double a survey. */
export class FixtureSeries {
  private readonly plainInARow = new Map<string, number>();

  /** Once enough fixtures of this name have shown nothing special, the rest are taken to be like them. */
  staysShut({ zone, name }: IndexedFile): boolean {
    return zone === 'fixture' && (this.plainInARow.get(name) ?? 0) >= PLAIN_IN_A_ROW;
  }

  note({ folder, name }: IndexedFile, isPlain: boolean): void {
    if (folder.zone === 'fixture') this.plainInARow.set(name, isPlain ? (this.plainInARow.get(name) ?? 0) + 1 : 0);
  }
}
