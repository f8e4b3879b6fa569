export interface ReviewedFile {
  path: string;
  /** The old path of a renamed file. */
  from?: string;
  status: 'added' | 'changed' | 'deleted' | 'renamed';
  added: number;
  removed: number;
  isBinary?: boolean;
  /** Why it is not applied. */
  withheld?: string;
  /** Whether the user may choose it although it is withheld. */
  mayAccept?: boolean;
}

export interface Outcome {
  conflicts: { path: string; reason?: string }[];
}

/** A copy's changes, and what can be done with them. */
export interface Review<Result extends Outcome = Outcome> {
  name: string;
  task?: string;
  commits: number;
  files: ReviewedFile[];
  /** Unified, with secrets masked. */
  diffOf(path: string): Promise<string> | string;
  /** With a conflict, it writes nothing. */
  apply(paths: string[], branch?: string): Promise<Result>;
}

export const canBeChosen = ({ withheld, mayAccept }: ReviewedFile): boolean => !withheld || Boolean(mayAccept);
