import type { Stats } from '../../system/files.ts';
import { attempt, type Files } from '../../system/files.ts';
import { replaceFiles } from '../../system/safe-writes.ts';
import { OUR_FOLDER } from './rules.ts';

const RECORD = `${OUR_FOLDER}copy-record`;
const LARGEST_RECORD = 500 * 2 ** 20;

/** How the original and its copy stood when they were last alike. For a link, both are what it says. */
export type Stamps = [original: string, copy: string, isMasked?: boolean];

/** The time of the last change cannot be set back, as the time of the last write can. */
export function stampOf({ size, ctimeMs, mtimeMs }: Stats): string {
  return `${size} ${Math.round(ctimeMs * 1000)} ${Math.round(ctimeMs - mtimeMs)}`;
}

/** By place. An agent can write to it, so it is only ever asked about a place, and never followed to one. */
export function readRecord(files: Files, copy: string): Map<string, Stamps> {
  const read = (): Map<string, Stamps> => new Map(JSON.parse(String(files.readWhole(copy + RECORD, LARGEST_RECORD))));
  return attempt(read) ?? new Map();
}

export function writeRecord(files: Files, copy: string, record: Map<string, Stamps>): void {
  replaceFiles(files, [{ path: copy + RECORD, content: JSON.stringify([...record]) }]);
}
