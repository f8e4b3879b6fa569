// What lies in the workspace's `derived/`, and what it was made from.

import { dirname, join } from 'node:path';
import * as z from 'zod/mini';
import type { MadeSource, MadeSources } from '../../survey/made.ts';
import { attempt, type Files } from '../../system/files.ts';
import { backUp, replaceFiles } from '../../system/safe-writes.ts';
import { absolutePath, forwardSlashes, type Target } from '../../target/target.ts';
import { without } from '../../text/lists.ts';
import type { Workspace } from '../workspace.ts';

export const DERIVED = 'derived';
const RECORD = '.made.json';
export const DERIVED_RECORD = `${DERIVED}/${RECORD}`;

type Stamped = MadeSource & { stamp: string };

function parseRecord(bytes: Buffer): Stamped[] {
  const text = z.string();
  // A workspace may have come with the target, and these files are copied and removed.
  const place = text.check(z.refine((it) => /^[\w-]+\//.test(it) && !/(^|[/\\])\.\.([/\\]|$)/.test(it)));
  const file = z.object({
    place,
    bytes: z.number(),
    original: text,
    mayBe: z.optional(z.array(text)),
    shortName: z.optional(text),
    isThirdParty: z.optional(z.boolean()),
  });
  const made = z.object({
    kind: z.enum(['source-map', 'beautify', 'unpack']),
    from: text,
    stamp: text,
    files: z.array(file),
  });
  return z.object({ made: z.array(made) }).parse(JSON.parse(String(bytes))).made;
}

function recorded(files: Files, folder: string): Stamped[] {
  const bytes = files.linkTarget(folder) ? undefined : attempt(() => files.readWhole(join(folder, RECORD), 2 ** 28));
  const isThere = ({ place }: MadeSource['files'][number]): boolean =>
    files.realPath(join(folder, place)) === join(folder, place);
  return ((bytes && attempt(() => parseRecord(bytes))) ?? []).map((made) => ({
    ...made,
    files: made.files.filter(isThere),
  }));
}

function stampOf(files: Files, target: Target, from: string): string {
  const stats = files.stat(absolutePath(target, from));
  return `${stats?.size} ${stats?.mtimeMs}`;
}

export function writeRecord(files: Files, folder: string, target: Target, made: MadeSource[]): void {
  const stamped = made.map((it) => ({ ...it, stamp: stampOf(files, target, it.from) }));
  replaceFiles(files, [{ path: join(folder, RECORD), content: JSON.stringify({ formatVersion: 1, made: stamped }) }]);
}

/** Only what is still true to the file that it was made from. */
export function readMade(files: Files, folder: string, target: Target): MadeSources {
  const made = recorded(files, folder).filter(
    (it) => it.files.length > 0 && it.stamp === stampOf(files, target, it.from),
  );
  return { location: `${forwardSlashes(folder)}/`, made };
}

/** The record is written last, so a file that is newer than it is somebody's edit. Call this before anything is removed. */
export function backUpEdits(files: Files, workspace: Workspace): void {
  const madeAt = files.stat(workspace.pathOf(DERIVED_RECORD))?.mtimeMs ?? Number.POSITIVE_INFINITY;
  const folders = [DERIVED];
  for (const folder of folders) {
    for (const entry of attempt(() => files.list(workspace.pathOf(folder))) ?? []) {
      if (folder === DERIVED && entry.name.startsWith('.')) continue;
      const name = `${folder}/${entry.name}`;
      if (entry.isDirectory()) folders.push(name);
      const stats = entry.isFile() && folder !== DERIVED ? files.stat(workspace.pathOf(name)) : undefined;
      const bytes = stats && stats.mtimeMs > madeAt && files.readWhole(workspace.pathOf(name), stats.size);
      if (!stats || !bytes) continue;
      const copy = backUp(files, workspace.backupFolder, entry.name, bytes, stats.mtime);
      workspace.notices.push(`${name} was not as discover left it. Its text is in ${copy}`);
    }
  }
}

/** Removes what is out of date, or has become off-limits, since it was made. */
export function keepOnly(files: Files, workspace: Workspace, target: Target, kept: MadeSource[]): void {
  const folder = workspace.pathOf(DERIVED);
  const placesOf = (made: MadeSource[]): string[] => made.flatMap((it) => it.files.map(({ place }) => place));
  const unwanted = without(placesOf(recorded(files, folder)), placesOf(kept));
  if (unwanted.length > 0) backUpEdits(files, workspace);
  for (const place of new Set(unwanted)) {
    files.remove(join(folder, place));
    for (let above = dirname(join(folder, place)); files.list(above).length === 0; above = dirname(above))
      files.removeTree(above);
  }
  if (unwanted.length > 0) writeRecord(files, folder, target, kept);
}
