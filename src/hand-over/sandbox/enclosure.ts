// Decides what an agent's sandbox hides, and what it must still show.
import { basename, dirname, join, relative, resolve } from 'node:path';
import type { Launch } from '../../agents/launcher.ts';
import { isInside } from '../../file-index/guard.ts';
import { findWorkTree, readRuleFile, sharedGitFolder } from '../../file-index/repository.ts';
import type { Assessment } from '../../inventory/assess.ts';
import type { Resurvey } from '../../session/resurvey.ts';
import { cacheFolder } from '../../system/cache-folder.ts';
import { dataFolder } from '../../system/data-folder.ts';
import { attempt, type Entry, type Files, realPathOf } from '../../system/files.ts';
import { findProgram } from '../../system/programs.ts';
import type { System } from '../../system/system.ts';
import { absolutePath } from '../../target/target.ts';
import { present } from '../../text/lists.ts';
import { PACKETS, RUN_LOGS } from '../../workspace/names.ts';
import { OUTPUTS } from '../../workspace/seal.ts';
import { DECISIONS } from '../../workspace/workspace.ts';
import { copiesFolder } from '../copy/folder.ts';
import { allCopies } from '../copy/register.ts';
import { sourcesOf } from '../copy/sources.ts';
import { savedCommitsOf } from '../history/history.ts';
import { closedAddresses } from './addresses.ts';
import type { Enclosure, Shown } from './layers.ts';

/** The program that is to run inside, and the files and folders with its login, settings and skills. */
export interface Occupant {
  program: string;
  ownPaths: string[];
}

const entriesOf = (files: Files, folder: string): Entry[] => attempt(() => files.list(folder)) ?? [];
const writable = (path: string): Shown => ({ path, isWritable: true });
const readable = (path: string): Shown => ({ path, isWritable: false });

function workTreesOf(files: Files, gitFolder: string): string[] {
  const records = join(gitFolder, 'worktrees');
  const linked = entriesOf(files, records).flatMap(({ name }) => {
    const dotGit = readRuleFile(files, join(records, name, 'gitdir')).trim();
    return dotGit ? dirname(resolve(records, name, dotGit)) : [];
  });
  return [...(basename(gitFolder) === '.git' ? [dirname(gitFolder)] : []), ...linked];
}

/** The survey does not enter every folder, and a glob holds in all of them. */
function globMatches(files: Files, assessment: Assessment, folder: string): string[] {
  return entriesOf(files, absolutePath(assessment.target, folder)).flatMap((entry) => {
    const path = folder + entry.name + (entry.isDirectory() ? '/' : '');
    if (assessment.offLimits.boundary.hides(path)) return [path];
    return entry.isDirectory() && entry.name !== '.git' ? globMatches(files, assessment, path) : [];
  });
}

function offLimitsPaths(files: Files, assessment: Assessment, isInPlace: boolean): string[] {
  const { target, exclusions, offLimits, materials, addedLocations } = assessment;
  const searched = isInPlace && exclusions.some(({ kind }) => kind === 'glob') ? ['', ...addedLocations] : [];
  return [
    ...exclusions.filter(({ kind }) => kind === 'path').map(({ item }) => item),
    ...offLimits.paths,
    ...searched.flatMap((folder) => globMatches(files, assessment, folder)),
    ...materials.closed,
  ].map((path) => absolutePath(target, path));
}

/** Settings and skills are often links into a repository, which may be the target. */
function linksIn(files: Files, own: string): string[] {
  return [own, join(own, 'skills')].flatMap((folder) =>
    entriesOf(files, folder)
      .map(({ name }) => join(folder, name))
      .filter((path) => files.linkTarget(path) !== undefined),
  );
}

/** A program may be installed in what is hidden, as a dependency of the target or in a home folder. */
function installation({ files, env }: System, name: string): string[] {
  const path = findProgram(name, env);
  return path ? present([/^.*?\/node_modules(?=\/)/.exec(realPathOf(files, path))?.[0], path]) : [];
}

export function enclosureOf(
  { plan, assessment }: Resurvey,
  launch: Launch,
  { program, ownPaths }: Occupant,
): Enclosure {
  const { system, workspace, target } = plan;
  const { files } = system;
  const { cwd, isInPlace } = launch;
  const liesIn = (path: string, folders: string[]): boolean =>
    folders.some((folder) => isInside(realPathOf(files, path), realPathOf(files, folder)));
  const sources = sourcesOf(files, assessment);
  const originals = sources.map(({ location }) => resolve(location));
  const workTrees = originals.flatMap((path) => findWorkTree(files, path) ?? []);
  const gitFolders = workTrees.map((workTree) => sharedGitFolder(files, workTree));
  // A workspace that holds the target holds other things of the user's too.
  const workspacePaths = isInside(target.path, workspace.folder)
    ? [...OUTPUTS, DECISIONS, PACKETS].map((name) => workspace.pathOf(name))
    : [workspace.folder];
  // They must be there to be hidden, and another run may fill them while this agent works.
  const ours = [cacheFolder(system), dataFolder(system), copiesFolder(system, sources)];
  for (const folder of ours) attempt(() => files.makeFolder(folder));
  const hidden = [
    ...ours,
    // Findings about what is off-limits are moved there, and the target's own workspace may still hold some.
    workspace.backupFolder,
    // A run's logs quote what has become off-limits since.
    workspace.pathOf(RUN_LOGS),
    ...(workspace.targetsOwn?.ownFiles.filter((path) => files.stat(path)?.isDirectory()) ?? []),
    ...allCopies(system).flatMap((copy) => [copy, savedCommitsOf(copy)]),
    ...present([target.origin?.kind === 'archive' && target.origin.text]),
    ...gitFolders.flatMap((folder) => workTreesOf(files, folder)).filter((path) => !workTrees.includes(path)),
    ...(isInPlace ? [] : [...originals, ...gitFolders, ...workspacePaths]),
  ];
  const offLimits = [
    ...offLimitsPaths(files, assessment, isInPlace),
    ...(assessment.excludedTypes.has('git-history') ? gitFolders : []),
  ];
  const secrets = assessment.findings.sensitive.map(({ path }) => absolutePath(target, path));
  const own = [...ownPaths, ...ownPaths.flatMap((path) => linksIn(files, path))];
  // A glob such as `*.md` is not meant for the briefs and findings.
  const handed = [launch.findings, workspace.pathOf(PACKETS)].map((folder) => realPathOf(files, folder));
  const closed = [...offLimits, ...secrets.filter((path) => !liesIn(path, ownPaths))].filter(
    (path) => !handed.some((folder) => isInside(path, folder)),
  );
  // A skill of the target's own is shown as the copy has it, with its secrets masked.
  const asInCopy = (path: string): Shown => {
    const from = join(cwd, relative(target.path, realPathOf(files, path)));
    const isCopied = !isInPlace && liesIn(path, [target.path]) && files.statLink(from)?.isDirectory();
    return { ...readable(path), ...(isCopied && { from }) };
  };
  const wanted = [
    ...[program, 'node'].flatMap((name) => installation(system, name)).map(readable),
    ...launch.readable.map(asInCopy),
    ...own.map((path) => (ownPaths.includes(path) ? writable(path) : asInCopy(path))),
    ...(isInPlace ? [...workTrees, ...gitFolders, ...originals].map(writable) : []),
  ].filter(({ path }) => liesIn(path, hidden) && !liesIn(path, closed));
  const shown = [
    ...wanted,
    ...(isInPlace ? workspacePaths.map(readable) : []),
    ...[cwd, launch.findings].map(writable),
    ...[launch.rulesFolder, ...(launch.readOnly ?? [])].map(readable),
  ];
  const { ports, hosts } = closedAddresses(assessment, system.platform);
  return { cwd, hidden, closed, shown, ports, hosts };
}
