import { counted } from '../../text/wording.ts';
import type { FileView, ReaderView } from '../tree.ts';

export const LARGEST_CONTRACT = 32 * 2 ** 20;

export interface Outline {
  /** Of the format: `3.1.0`, `proto3`, `2020-12`. */
  version?: string;
  /** What it calls itself. Versions of one contract share it. */
  title?: string;
  /** `12 paths`, `180 types`, `2 services`. */
  extent?: string;
}

/** Which files may hold a contract. Types that share one of these have each file parsed once. */
export interface ContractFiles<Content> {
  extensions: readonly string[];
  /** From the name and the first bytes: whether the file is worth reading whole. Without it, every one is. */
  isCandidate?(file: FileView, reader: ReaderView): boolean;
  parse(text: string, file: FileView): Content;
}

export interface ContractReader<Content = unknown> {
  files: ContractFiles<Content>;
  /** Undefined when the file is not of this type. */
  describe(content: Content, file: FileView): Outline | undefined;
}

export const occurrences = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;

export const countIfAny = (count: number, singular: string, plural?: string): string | undefined =>
  count > 0 ? counted(count, singular, plural) : undefined;
