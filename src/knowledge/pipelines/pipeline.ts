// What the reader of a pipeline is given and gives back.

/** One command of a pipeline, with its variables filled in. */
export interface PipelineStep {
  /** As it is typed in `folder`. */
  command: string;
  /** An inventory path. */
  folder: string;
  /** The file that shows it. */
  path: string;
}

/** What one machine runs on a fresh checkout. Of a matrix, it is one entry. */
export interface PipelineJob {
  path: string;
  name: string;
  steps: PipelineStep[];
  /** It runs on Windows or macOS, or only by hand or by the clock. */
  isOccasional: boolean;
}

export interface PipelineSource {
  path: string;
  document: unknown;
  /** Another YAML file, by its path from the root. Undefined when it is missing, off-limits or broken. */
  open(path: string): unknown;
}

export type PipelineReader = (source: PipelineSource) => PipelineJob[];

/** Files may call one another in a ring, or many times over. */
export const DEEPEST_CALL = 3;
export const MOST_STEPS = 200;
export const OTHER_SYSTEM = /windows|^win\b|macos|osx|darwin|bsd/i;
