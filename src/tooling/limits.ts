import { join, resolve } from 'node:path';
import { absoluteFor, type Caller, projectFolder } from '../command/caller.ts';
import { scopeOf } from '../decisions/scope.ts';
import type { PathTest } from '../file-index/without-off-limits.ts';
import { pathTestOf } from '../survey/path-test.ts';
import { ArgumentError } from '../system/errors.ts';
import { attempt } from '../system/files.ts';
import { fetchCacheFolder, surveyedFolderOf } from '../target/fetch-cache.ts';
import { findTarget, folderTarget, originAt } from '../target/target.ts';
import { decodeText } from '../text/decode.ts';
import { parseJson } from '../text/formats.ts';
import { pathAt } from '../text/loose-data.ts';
import { DECISIONS, Workspace } from '../workspace/workspace.ts';
import type { ToolingOptions } from './options.ts';

const LARGEST_DECISIONS = 2 ** 26;

export interface LimitedProject {
  project: string;
  isOffLimits?: PathTest;
  readsHistory: boolean;
}

/** The project, with the exclusions in its workspace. Their target may be the project, or a folder above or inside it. */
export function limitedProject(caller: Caller, options: ToolingOptions): LimitedProject {
  const { system } = caller;
  const { files } = system;
  const project = projectFolder(caller, options.project);
  const typed = options.workspace;
  const folder = typed === undefined ? join(project, 'workspace') : absoluteFor(caller, typed);
  const file = join(folder, DECISIONS);
  // A link that leads nowhere may stand for exclusions, so it is an error and not an absence.
  const isLost = files.linkTarget(folder) !== undefined && !files.stat(folder);
  if (typed === '' || !(files.stat(file) || files.linkTarget(file))) {
    if (typed === undefined && !isLost) return { project, readsHistory: true };
    throw new ArgumentError(
      (option) =>
        `There is no ${DECISIONS} in "${typed ?? folder}". Give ${option('workspace')} the folder that a survey wrote.`,
    );
  }
  // Opening the workspace says what is wrong with a file that names no target, or one that is gone.
  const named = attempt(() =>
    pathAt(parseJson(decodeText(files.readWhole(file, LARGEST_DECISIONS) ?? Buffer.of())), 'target'),
  );
  const from = files.realPath(folder) ?? folder;
  const [fetchCache, origin] = [fetchCacheFolder(system), attempt(() => originAt(files, from, named ?? '.'))];
  const place = origin
    ? folderTarget(surveyedFolderOf(fetchCache, origin))
    : (named && findTarget(files, resolve(from, named))) || findTarget(files, project);
  if (!place) throw new ArgumentError(`${project} is gone. Check the path.`);
  const target = { ...place, origin, fetchCache };
  const scope = scopeOf(new Workspace(system, folder, target, 'read').decisions, target);
  return { project, isOffLimits: pathTestOf(files, target, scope), readsHistory: scope.readsHistory };
}

/** A workspace that is named but not yet written has no exclusions to keep to. */
export function toolingFor(caller: Caller, { project, workspace }: ToolingOptions): ToolingOptions {
  const isWritten =
    workspace !== undefined && caller.system.files.stat(join(absoluteFor(caller, workspace), DECISIONS));
  return { project, workspace: isWritten ? workspace : undefined };
}
