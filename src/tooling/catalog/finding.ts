/** Something wrong with a project's agent tooling, as `discover tools --json` prints it. It never holds a secret. */
export interface ToolingFinding {
  /** What sort of fault it is, such as `missing-script`. */
  kind: string;
  /** Relative to the project, with forward slashes. */
  path: string;
  /** From 1. */
  line?: number;
  /** What is wrong, as a sentence. */
  message: string;
  /** What to do about it, as a sentence. */
  mend: string;
  /** Whether `tools --check` exits 1 for it. */
  fails: boolean;
}
