export interface ChangedFile {
  path: string;
  status: 'added' | 'changed' | 'deleted' | 'renamed';
  /** The old path of a renamed file. */
  from?: string;
  /** In lines. */
  added: number;
  removed: number;
  isBinary: boolean;
  /** Why it is not applied. */
  withheld?: string;
  /** Whether the user may choose it on the review screen all the same. */
  mayAccept?: boolean;
}

export interface DiffResult {
  formatVersion: 1;
  copy: string;
  /** Each `diff` is unified, with secrets masked. */
  files: (ChangedFile & { diff: string })[];
}

export interface PathAndReason {
  path: string;
  reason: string;
}

export interface ApplyResult {
  formatVersion: 1;
  copy: string;
  /** The paths that were written or deleted. */
  applied: string[];
  /** Those that would have been, had the user said yes. */
  waiting: string[];
  /** With any of these, nothing is written. */
  conflicts: PathAndReason[];
  withheld: PathAndReason[];
  branch?: string;
  isUndo?: boolean;
}
