// Earlier releases kept a copy in the cache, and its record inside it.
import { dirname, join } from 'node:path';
import { cacheFolder } from '../../system/cache-folder.ts';
import { dataFolder } from '../../system/data-folder.ts';
import { attempt, type Files, realPathOf } from '../../system/files.ts';
import { moveAcross } from '../../system/move-across.ts';
import { replaceFiles } from '../../system/safe-writes.ts';
import type { System } from '../../system/system.ts';
import { savedCommitsOf } from '../history/history.ts';
import { OWNER_MARK, spareShelf, UNFINISHED } from './folder.ts';
import { type CopyRecord, isReachable, NOT_STORED, stampAt } from './record.ts';
import { OUR_FOLDER } from './rules.ts';
import { SAVED_EDITS } from './set-aside.ts';
import { addFoldersAbove } from './sources.ts';

const OLD_RECORD = `${OUR_FOLDER}copy-record`;
const LARGEST_RECORD = 500 * 2 ** 20;

type OldRow = [place: string, stamps: [original: string, copy: string]];

function textIn(files: Files, top: string, place: string): string {
  const isFile = isReachable(files, top, place) && files.statLink(top + place)?.isFile();
  return (isFile && attempt(() => files.readWhole(top + place, LARGEST_RECORD)?.toString())) || '';
}

/** An agent could write to it, so a place that leads out of the copy is dropped. */
function oldRows(files: Files, top: string): OldRow[] {
  const isSound = ([place, [original, copy]]: OldRow): boolean =>
    [place, original, copy].every((text) => typeof text === 'string') && !/(^|\/)(\.{0,2}|\.git)(\/|$)/.test(place);
  return attempt(() => (JSON.parse(textIn(files, top, OLD_RECORD)) as OldRow[]).filter(isSound)) ?? [];
}

/** Gives a copy that has no record the one that lies in it. That has stamps, but no bytes. */
export function adoptOldRecord(files: Files, record: CopyRecord): void {
  const { top } = record;
  if (record.isSaved || record.wasCutShort) return;
  const rows = oldRows(files, top);
  if (rows.length === 0) return;
  const wasCutShort = stampAt(files, top + UNFINISHED) !== '';
  for (const [place, [original, stamp]] of rows) {
    if (wasCutShort && stampAt(files, top + place) === '') continue;
    record.set(place, { ...NOT_STORED, original, stamp });
    addFoldersAbove(place, record.folders);
  }
  record.save();
  files.remove(top + OLD_RECORD);
}

/** A file that crosses to another file system gets new times. */
function restamp(files: Files, from: string, to: string): void {
  const rows = oldRows(files, from);
  for (const [place, stamps] of rows)
    if (stampAt(files, from + place) === stamps[1]) stamps[1] = stampAt(files, to + place);
  if (rows.length > 0) replaceFiles(files, [{ path: to + OLD_RECORD, content: JSON.stringify(rows) }]);
}

/** Git knows a second work tree, and that its repository, by an absolute path. */
function repointWorkTrees(files: Files, from: string, to: string): void {
  const repoint = (place: string): string => {
    const text = textIn(files, to, place);
    const content = text.replace(from, () => to);
    if (content !== text) replaceFiles(files, [{ path: to + place, content }]);
    return content.trim();
  };
  for (const { name } of attempt(() => files.list(`${to}.git/worktrees`)) ?? []) {
    const dotGit = repoint(`.git/worktrees/${name}/gitdir`);
    if (dotGit.startsWith(to) && !dotGit.includes('/../')) repoint(dotGit.slice(to.length));
  }
}

function oldShelves(system: System): string[] {
  return [realPathOf(system.files, cacheFolder(system)), spareShelf(system) ?? []].flat();
}

export function hasOldCopies(system: System): boolean {
  return oldShelves(system).some((shelf) => attempt(() => system.files.list(join(shelf, 'copies')).length));
}

/** Where an earlier release left the copy with this key, if it is still there. */
export function oldCopy(system: System, key: string): string | undefined {
  const folders = oldShelves(system).map((shelf) => join(shelf, 'copies', key));
  return folders.find((folder) => system.files.stat(join(folder, OWNER_MARK)));
}

/** The copy itself goes last, so that after a kill the next run finds it and carries on. */
export function moveOldCopy(system: System, from: string, to: string): void {
  const { files } = system;
  const [oldEdits, newEdits] = [join(from, '..', '..', SAVED_EDITS), join(dataFolder(system), SAVED_EDITS)];
  const moves = (attempt(() => files.list(oldEdits)) ?? []).map(({ name }) => [
    join(oldEdits, name),
    join(newEdits, name),
  ]);
  for (const [old = '', moved = ''] of [...moves, [savedCommitsOf(from), savedCommitsOf(to)]]) {
    files.makeFolder(dirname(moved));
    if (files.statLink(old) && !files.statLink(moved)) moveAcross(files, old, moved);
  }
  moveAcross(files, from, to, (draft) => restamp(files, `${from}/`, `${draft}/`));
  repointWorkTrees(files, `${from}/`, `${to}/`);
}
