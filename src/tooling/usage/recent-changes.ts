import { dirname, join, relative, sep } from 'node:path';
import { findWorkTree } from '../../file-index/repository.ts';
import { type PathTest, withoutOffLimits } from '../../file-index/without-off-limits.ts';
import { attempt, type Files } from '../../system/files.ts';
import { runGit } from '../../system/git.ts';
import type { System } from '../../system/system.ts';
import { groupBy, unique } from '../../text/lists.ts';
import type { CatalogEntry } from '../catalog/artifact.ts';

const GRACE_DAYS = 30;
const MOST_PATHSPECS = 200;

export interface ChangeLimits {
  isOffLimits: PathTest | undefined;
  mayAskGit(workTree: string): boolean;
}

/** The file that declares it and, for a skill, those beside it. */
function filesOf(files: Files, { kind, inner }: CatalogEntry): string[] {
  const file = files.realPath(inner.file) ?? inner.file;
  const beside = kind === 'skill' ? attempt(() => files.list(dirname(file))) : undefined;
  return unique([file, ...(beside ?? []).filter((it) => it.isFile()).map(({ name }) => join(dirname(file), name))]);
}

async function changedFiles(
  system: System,
  workTree: string | undefined,
  paths: string[],
  since: number,
): Promise<string[]> {
  const inTree = (path: string): string => relative(workTree ?? '', path).replaceAll(sep, '/');
  const named = async (command: string, ...args: string[]): Promise<Set<string> | undefined> => {
    if (!workTree) return undefined;
    // A command line is short on Windows, so many files are asked for by their top folders.
    const pathspecs = unique(
      paths.map(inTree).map((path) => (paths.length > MOST_PATHSPECS ? path.replace(/\/.*/, '') : path)),
    );
    const { outcome, stdout } = await runGit(system, workTree, [
      // Otherwise `log` opens `.mailmap`.
      ...['-c', 'log.mailmap=false'],
      '--literal-pathspecs',
      command,
      '-z',
      ...args,
      '--',
      ...pathspecs,
    ]);
    return outcome === 'ok' ? new Set(stdout.split('\0')) : undefined;
  };
  const [tracked, committed] = await Promise.all([
    named('ls-tree', '-r', '--name-only', 'HEAD'),
    named('log', `--since=${new Date(since).toISOString()}`, '--format=', '--name-only', '--no-renames'),
  ]);
  // A checkout gives every file a new modification time, so that speaks only for what git does not know.
  return paths.filter((path) =>
    committed && tracked?.has(inTree(path))
      ? committed.has(inTree(path))
      : (system.files.stat(path)?.mtimeMs ?? 0) > since,
  );
}

/** Those that are too new to be judged by their use. */
export async function recentlyChanged(
  system: System,
  entries: CatalogEntry[],
  { isOffLimits, mayAskGit }: ChangeLimits,
): Promise<Set<CatalogEntry>> {
  const since = system.now().getTime() - GRACE_DAYS * 24 * 60 * 60 * 1000;
  const filesByEntry = new Map(
    entries.map((entry) => [entry, filesOf(withoutOffLimits(system.files, isOffLimits), entry)]),
  );
  const byWorkTree = groupBy(unique([...filesByEntry.values()].flat()), (path) =>
    findWorkTree(system.files, dirname(path)),
  );
  const changed = new Set<string>();
  for (const [workTree, paths] of byWorkTree)
    for (const path of await changedFiles(system, workTree && mayAskGit(workTree) ? workTree : undefined, paths, since))
      changed.add(path);
  return new Set(entries.filter((entry) => filesByEntry.get(entry)?.some((path) => changed.has(path))));
}
