// Where a workspace's copies lie, so that what becomes off-limits can be taken out of each.
import { join } from 'node:path';
import { dataFolder } from '../../system/data-folder.ts';
import { attempt } from '../../system/files.ts';
import { replaceFiles } from '../../system/safe-writes.ts';
import type { System } from '../../system/system.ts';
import { listAt, textAt } from '../../text/loose-data.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { OWNER_MARK } from './folder.ts';
import { digest } from './rules.ts';

const LARGEST_ENTRY = 2 ** 24;

export interface KnownCopy {
  path: string;
  /** A digest of each exclusion that it was last made with. */
  exclusions: string[];
}

function registerFolder(system: System): string {
  return join(dataFolder(system), 'copy-register');
}

function entriesIn({ files }: System, folder: string): KnownCopy[] {
  return (attempt(() => files.list(folder)) ?? []).flatMap(({ name }) => {
    const entry: unknown = attempt(() => JSON.parse(String(files.readWhole(join(folder, name), LARGEST_ENTRY))));
    const path = textAt(entry, 'path');
    return path && files.stat(join(path, OWNER_MARK))
      ? { path, exclusions: listAt(entry, 'exclusions').map(String) }
      : [];
  });
}

/** Those that are still there, wherever the user chose to make them. */
export function copiesOf(system: System, workspace: Pick<Workspace, 'folder'>): KnownCopy[] {
  return entriesIn(system, join(registerFolder(system), digest(workspace.folder).slice(0, 12)));
}

/** The folders of every workspace's copies. */
export function allCopies(system: System): string[] {
  const folder = registerFolder(system);
  return (attempt(() => system.files.list(folder)) ?? [])
    .flatMap(({ name }) => entriesIn(system, join(folder, name)))
    .map(({ path }) => path);
}

/** Each copy has a file of its own, so that two runs need no lock. */
export function registerCopy(system: System, workspace: Pick<Workspace, 'folder'>, copy: KnownCopy): void {
  const folder = join(registerFolder(system), digest(workspace.folder).slice(0, 12));
  system.files.makeFolder(folder);
  const content = JSON.stringify({ formatVersion: 1, ...copy });
  replaceFiles(system.files, [{ path: join(folder, `${digest(copy.path).slice(0, 12)}.json`), content }]);
}
