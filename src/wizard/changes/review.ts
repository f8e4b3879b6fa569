import type { ApplyResult, ChangedFile } from '../../hand-over/changes/results.ts';

/** A copy's changes, and what can be done with them. */
export interface Review {
  name: string;
  task?: string | undefined;
  commits: number;
  files: ChangedFile[];
  /** Its hunks, with secrets masked. */
  diffOf(path: string): string;
  /** With a conflict, it writes nothing. */
  apply(paths: string[], branch?: string): Promise<ApplyResult>;
}

export const canBeChosen = ({ withheld, mayAccept }: ChangedFile): boolean => !withheld || Boolean(mayAccept);
