// A workspace's copies: their names, where they lie, and what each was made for.
import { basename, join, resolve } from 'node:path';
import { dataFolder } from '../../system/data-folder.ts';
import { ArgumentError, causeOf, errorCode, UserError } from '../../system/errors.ts';
import { attempt, realPathOf } from '../../system/files.ts';
import { replaceFiles } from '../../system/safe-writes.ts';
import type { System } from '../../system/system.ts';
import { forwardSlashes } from '../../target/target.ts';
import { at, listAt, pathAt, textAt } from '../../text/loose-data.ts';
import { redact } from '../../text/secrets/redact.ts';
import { shortList } from '../../text/wording.ts';
import { INVENTORY_JSON } from '../../workspace/seal.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { digest } from '../digest.ts';
import { savedCommitsOf } from '../history/history.ts';
import { copiesFolder, OWNER_MARK, refusal } from './folder.ts';
import { adoptOldRecord, hasOldCopies, moveOldCopy, oldCopy } from './migration.ts';
import { CopyRecord, pruneContents, withBasesLock } from './record.ts';
import type { CopySource } from './sources.ts';

const LARGEST_ENTRY = 2 ** 28;
const LONGEST_NAME = 60;
const LONGEST_STEM = 32;

/** The name of the copy that is made when none is given. */
export const SHARED_COPY = 'shared';

export interface WorkingCopy {
  name: string;
  path: string;
  task?: string | undefined;
  /** For what we know about it. No agent can reach it, and it goes with the copy. */
  stateFolder: string;
  /** A digest of each exclusion that it was last made with. */
  exclusions: string[];
  /** It lies in a folder of the user's choice, which may hold something else by now. */
  isElsewhere: boolean;
}

type Home = Pick<Workspace, 'folder'>;

const shortDigest = (value: unknown): string => digest(value).slice(0, 12);
const allRegisters = (system: System): string => join(dataFolder(system), 'copy-register');
const registerOf = (system: System, { folder }: Home): string => join(allRegisters(system), shortDigest(folder));
/** A file system may ignore case. */
const isCalled = (copy: { name: string }, name: string): boolean => copy.name.toLowerCase() === name.toLowerCase();

function entriesIn({ files }: System, register: string): WorkingCopy[] {
  return (attempt(() => files.list(register)) ?? []).flatMap(({ name: file }) => {
    if (!/^\w+\.json$/.test(file)) return [];
    const entry: unknown = attempt(() => JSON.parse(String(files.readWhole(join(register, file), LARGEST_ENTRY))));
    const [path, task, isElsewhere] = [
      pathAt(entry, 'path'),
      textAt(entry, 'task'),
      at(entry, 'isElsewhere') !== false,
    ];
    if (!path || !files.stat(isElsewhere ? join(path, OWNER_MARK) : path)) return [];
    const [name, stateFolder] = [textAt(entry, 'name') ?? basename(path), join(register, basename(file, '.json'))];
    return {
      name,
      path,
      ...(task && { task }),
      stateFolder,
      exclusions: listAt(entry, 'exclusions').map(String),
      isElsewhere,
    };
  });
}

/** Each copy has a file of its own, so that two runs need no lock. */
export function registerCopy({ files }: System, { stateFolder, ...entry }: WorkingCopy): void {
  files.makeFolder(stateFolder);
  replaceFiles(files, [
    { path: `${stateFolder}.json`, content: JSON.stringify({ formatVersion: 1, ...entry }), mode: 0o600 },
  ]);
}

/** The first words, in letters that any file system, shell and branch name takes, with a number if that is taken. */
export function freeCopyName(text: string, taken: readonly { name: string }[], fallback = 'copy'): string {
  const plain = redact(text)
    .normalize('NFKD')
    .replace(/\p{M}|['’]/gu, '');
  const words = (plain.toLowerCase().match(/[a-z\d]+/g) ?? [fallback]).join('-');
  const stem = words.length > LONGEST_STEM ? words.slice(0, LONGEST_STEM + 1).replace(/-[^-]*$|.$/, '') : words;
  let name = stem;
  for (let number = 2; taken.some((copy) => isCalled(copy, name)); number++) name = `${stem}-${number}`;
  return name;
}

function newCopy(system: System, workspace: Home, name: string, path: string, isElsewhere: boolean): WorkingCopy {
  return {
    name,
    path,
    stateFolder: join(registerOf(system, workspace), shortDigest(path)),
    exclusions: [],
    isElsewhere,
  };
}

function usualFolder(system: System, workspace: Home, sources: readonly CopySource[], name: string): string {
  return join(copiesFolder(system, sources), 'copies', `for-${shortDigest(workspace.folder)}`, name);
}

/** Brings the workspace's copy of an earlier release out of the cache. */
function migrate(system: System, workspace: Home, knownTarget: string | undefined): void {
  const { files } = system;
  if (!hasOldCopies(system)) return;
  const inventory = (): unknown =>
    JSON.parse(String(files.readWhole(join(workspace.folder, INVENTORY_JSON), LARGEST_ENTRY)));
  const saved = knownTarget ?? pathAt(attempt(inventory), 'target', 'path');
  const target = saved && resolve(workspace.folder, saved);
  const from = target && oldCopy(system, shortDigest([target, workspace.folder]));
  if (!from) return;
  const sources = [{ location: `${forwardSlashes(target)}/`, path: '', place: '' }];
  const name = freeCopyName(SHARED_COPY, entriesIn(system, registerOf(system, workspace)));
  const copy = newCopy(system, workspace, name, usualFolder(system, workspace, sources, name), false);
  try {
    registerCopy(system, copy);
    moveOldCopy(system, from, copy.path);
    adoptOldRecord(files, Object.assign(new CopyRecord(files, copy), { sources }));
  } catch (error) {
    if (!errorCode(error)) throw error;
    // Another run may have been quicker.
    if (!files.statLink(from)) return;
    throw new UserError(
      `Cannot move the copy in ${from} to ${copy.path}: ${causeOf(error)}. Mend that, and run this again.`,
    );
  }
}

/** Those that are still there, by name. `target` spares a look at the inventory. */
export function copiesOf(system: System, workspace: Home, target?: string): WorkingCopy[] {
  migrate(system, workspace, target);
  return entriesIn(system, registerOf(system, workspace)).sort((a, b) => (a.name < b.name ? -1 : 1));
}

export function findCopy(system: System, workspace: Home, name: string): WorkingCopy {
  const copies = copiesOf(system, workspace);
  const found = copies.find((copy) => isCalled(copy, name) || copy.path === name);
  if (found) return found;
  const names = copies.map((copy) => copy.name);
  const next =
    names.length > 0 ? `Its copies are: ${shortList(names, 10)}` : 'Make one with: discover make copy --copy NAME';
  throw new ArgumentError(`This workspace has no copy named ${JSON.stringify(name)}. ${next}`);
}

export interface CopyChoice {
  /** By default, the shared copy's, or one made from the folder's. */
  name?: string | undefined;
  /** Absolute. By default it lies in the data folder. */
  folder?: string | undefined;
  /** What it is for. It is remembered. */
  task?: string | undefined;
}

export function requireCopyName(name: string): void {
  if (/^[\p{L}\p{N}]([\p{L}\p{N}\p{M}_.-]*[\p{L}\p{N}\p{M}_-])?$/u.test(name) && name.length <= LONGEST_NAME)
    if (!name.toLowerCase().endsWith(savedCommitsOf(''))) return;
  throw new ArgumentError(
    `A copy cannot be named ${JSON.stringify(name)}. Use up to ${LONGEST_NAME} letters, digits and dashes, such as fix-login.`,
  );
}

/** The copy that is meant, which may be yet to be made. */
export function chooseCopy(
  system: System,
  workspace: Home,
  target: string,
  sources: readonly CopySource[],
  { name, folder, task }: CopyChoice,
): WorkingCopy {
  if (name !== undefined) requireCopyName(name);
  const copies = copiesOf(system, workspace, target);
  const path = folder && realPathOf(system.files, folder);
  const there = copies.find((copy) => copy.path === path);
  const wanted =
    name ?? there?.name ?? (path ? freeCopyName(basename(path).replace(/^shared$/i, 'copy'), copies) : SHARED_COPY);
  const known = copies.find((copy) => isCalled(copy, wanted));
  if (there && there !== known) throw refusal(there.path, `it holds the copy named ${there.name}`);
  if (path && known && known !== there)
    throw new ArgumentError(
      `The copy named ${known.name} lies in ${known.path}. Leave out the folder, or choose another name.`,
    );
  const copy =
    known ?? newCopy(system, workspace, wanted, path ?? usualFolder(system, workspace, sources, wanted), Boolean(path));
  return task ? { ...copy, task } : copy;
}

/** The folders of every workspace's copies. */
export function allCopies(system: System): string[] {
  const folder = allRegisters(system);
  return (attempt(() => system.files.list(folder)) ?? [])
    .flatMap(({ name }) => entriesIn(system, join(folder, name)))
    .map(({ path }) => path);
}

/** Removes a copy and all that we know about it. Edits and commits that were set aside stay. */
export function removeCopy({ files }: System, { path, stateFolder }: WorkingCopy): Promise<void> {
  return withBasesLock(files, stateFolder, async () => {
    // At one stroke, as half a copy would pass for one in which files were deleted.
    const doomed = join(path, '..', `.${basename(path)}.discarded`);
    files.removeTree(doomed);
    if (files.statLink(path)) files.rename(path, doomed);
    for (const gone of [`${stateFolder}.json`, stateFolder, doomed]) files.removeTree(gone);
    pruneContents(files, stateFolder);
  });
}
