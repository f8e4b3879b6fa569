import { dirname, join, resolve } from 'node:path';
import { TrackedFiles } from '../../file-index/git-rules.ts';
import { Guard } from '../../file-index/guard.ts';
import type { PathTest } from '../../file-index/without-off-limits.ts';
import type { Commands } from '../../knowledge/manifest.ts';
import { type ScannedTree, scanTree } from '../../survey/files/scan.ts';
import type { System } from '../../system/system.ts';
import { forwardSlashes } from '../../target/target.ts';
import { unique } from '../../text/lists.ts';
import { readCatalog, withNotCheckedOut } from '../catalog/catalog.ts';
import { type AnalysisOptions, analyseUsage, type UsageAnalysis } from './analysis.ts';
import { stackOf } from './stack-signs.ts';

/** A home folder or a drive holds many projects, and has no stack of its own. */
async function scanProject(
  system: System,
  project: string,
  signal: AbortSignal,
  isOffLimits?: PathTest,
): Promise<ScannedTree | undefined> {
  if (project === system.files.realPath(system.home) || project === dirname(project) || isOffLimits?.(project))
    return undefined;
  return scanTree({
    files: system.files,
    location: `${forwardSlashes(project)}/`,
    prefix: '',
    onlyFile: undefined,
    boundary: { marks: (folder, name) => isOffLimits?.(join(project, folder, name)) ?? false },
    isOffLimits,
    tracked: new TrackedFiles(),
    skipped: new Set(),
    signal,
    onProgress: () => {},
  });
}

function commandsAtTop({ findings: { manifests, taskFiles } }: ScannedTree): Commands[] {
  const isAtTop = ({ path }: { path: string }): boolean => !path.includes('/');
  const own = manifests.filter(isAtTop);
  return [...own.map(({ tasks }) => tasks), ...[...taskFiles.filter(isAtTop), ...own].map(({ commands }) => commands)];
}

/** Gathers the catalog and the stack, and analyses the project's transcripts with them. `walked` saves a walk. */
export async function surveyUsage(
  system: System,
  project: string,
  options: AnalysisOptions,
  walked?: ScannedTree,
): Promise<UsageAnalysis> {
  const { isOffLimits, signal = new AbortController().signal } = options;
  const catalog = await withNotCheckedOut(system, readCatalog(system, project, { onlyInstalled: true, isOffLimits }));
  const tree = walked ?? (await scanProject(system, project, signal, isOffLimits));
  const stack = tree ? stackOf(new Guard(system.files, project, isOffLimits), tree) : [];
  const folders = tree?.findings.manifests.map(({ path }) => resolve(tree.location, dirname(path))) ?? [];
  const packages = unique(folders).filter((folder) => folder !== project);
  return analyseUsage(system, catalog, { stack, packages, commands: tree ? commandsAtTop(tree) : [] }, options);
}
