// Keeps what must leave a copy where no agent can read it, and remembers to say so.
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { dataFolder } from '../../system/data-folder.ts';
import { attempt, type Files } from '../../system/files.ts';
import { moveAcross } from '../../system/move-across.ts';
import { replaceFiles } from '../../system/safe-writes.ts';
import type { System } from '../../system/system.ts';
import { forwardSlashes } from '../../target/target.ts';
import { listAt, textAt } from '../../text/loose-data.ts';
import { shortList } from '../../text/wording.ts';
import { stampAt } from './record.ts';
import type { WorkingCopy } from './register.ts';
import { addFoldersAbove } from './sources.ts';

export const SAVED_EDITS = 'saved-edits';
const UNTOLD = 'untold';
const MOST_NAMED = 5;

function writeNote(files: Files, { stateFolder }: WorkingCopy, name: string, note: object): void {
  files.makeFolder(join(stateFolder, UNTOLD));
  const content = JSON.stringify({ formatVersion: 1, ...note });
  replaceFiles(files, [{ path: join(stateFolder, UNTOLD, `${name}.json`), content }]);
}

/** Comes before the move, so that no kill can lose it. */
export function noteSavedRepository({ files }: System, copy: WorkingCopy, repository: string): void {
  writeNote(files, copy, randomUUID(), { repository });
}

/** Moves these places out of the copy. The note for the user is written first, so that no kill can lose it. */
export function setAside(system: System, copy: WorkingCopy, places: readonly string[]): void {
  if (places.length === 0) return;
  const { files } = system;
  const name = `${system
    .now()
    .toISOString()
    .replace(/\.\d+Z$|:/g, '')}-${randomUUID().slice(0, 8)}`;
  const folder = `${forwardSlashes(join(dataFolder(system), SAVED_EDITS, name))}/`;
  writeNote(files, copy, name, { folder, places });
  files.makeFolder(folder);
  files.setMode(folder, 0o700);
  const above = new Set<string>();
  for (const place of places) addFoldersAbove(place, above);
  for (const inner of [...above].sort()) files.addFolder(folder + inner);
  for (const place of places) moveAcross(files, `${copy.path}/${place}`, folder + place);
}

/** What has left the copy, and `markTold` has not been called for. */
export function untoldNotices({ files }: System, { stateFolder }: WorkingCopy): string[] {
  const notes = join(stateFolder, UNTOLD);
  return (attempt(() => files.list(notes)) ?? []).flatMap(({ name }) => {
    const note: unknown = attempt(() => JSON.parse(String(files.readWhole(join(notes, name), 2 ** 28))));
    const repository = textAt(note, 'repository');
    if (repository && files.statLink(repository))
      return `The copy's earlier repository, with the work done there with git, is saved in ${repository}`;
    const folder = textAt(note, 'folder');
    const moved = listAt(note, 'places')
      .map(String)
      .filter((place) => stampAt(files, folder + place) !== '');
    if (moved.length === 0) return [];
    return `Edits that cannot stay in the copy were moved to ${folder}: ${shortList(moved.sort(), MOST_NAMED)}.`;
  });
}

export function markTold({ files }: System, { stateFolder }: WorkingCopy): void {
  // If this fails, the user is only told again.
  attempt(() => files.removeTree(join(stateFolder, UNTOLD)));
}
