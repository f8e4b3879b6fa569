import { createHash } from 'node:crypto';
import type { Assessment } from '../../inventory/assess.ts';
import type { Masker } from '../../masks/masks.ts';
import { pathFromGit } from '../../survey/git/changes.ts';
import { attempt } from '../../system/files.ts';
import type { System } from '../../system/system.ts';
import type { Target } from '../../target/target.ts';
import { sizesBeneath } from './moved.ts';
import { byGitPath } from './original.ts';
import type { CopiedFiles } from './snapshot.ts';
import type { Rules } from './verdict.ts';

/** Paths are from the target, and a submodule's ends in a slash. They may be those of any commit. */
export interface HistoryRequest {
  target: Target;
  /** The copy's folder. */
  copy: string;
  /** A folder in our cache for this workspace's filtered history. The caller holds its lock. */
  store: string;
  /** Whether the copy has this file now. */
  isAllowed(path: string): boolean;
  /** A likely secret counts. Its twins and its past go with it. */
  isOffLimits(path: string): boolean;
  /** Stays out too, though it is no secret. */
  isLeftOut(path: string): boolean;
  /** A path is off-limits, so the history holds only the files that are allowed now. */
  onlyAllowed: boolean;
  /** The outermost files and folders that are off-limits. Only names and sizes are read there. */
  closed: string[];
  /** Whether more is off-limits than when the copy was last made. */
  isStricter: boolean;
  /** What the copy holds. */
  copied: CopiedFiles;
  /** Changes whenever the rules do. */
  key: string;
  masker: Masker;
  /** Whether the copy may have a repository at all. */
  isOn: boolean;
  /** What the survey learned. If it is unknown, git may open something off-limits, and is not asked. */
  status: Assessment['history']['status'];
  /** How long a first scan may take, by our estimate. */
  seconds: number;
  signal?: AbortSignal;
  /** Called before a repository that holds work is moved there. */
  onSaving?(saved: string): void;
  onProgress?(line: string): void;
}

export function rulesOf({ files }: System, request: HistoryRequest): Rules {
  return {
    isAllowed: byGitPath(request.isAllowed),
    isOffLimits: byGitPath(request.isOffLimits),
    isLeftOut: byGitPath(request.isLeftOut),
    onlyAllowed: request.onlyAllowed,
    gone: [],
    closedFiles: sizesBeneath(files, request.target.location, request.closed),
    sizeOf: (path) => attempt(() => files.statLink(request.target.location + path))?.size,
    holds: ({ path, blob }) => {
      const location = request.target.location + pathFromGit(path);
      const link = files.linkTarget(location);
      const bytes = link ? Buffer.from(link) : attempt(() => files.readWhole(location, 2 ** 28));
      const hash = createHash(blob.length === 40 ? 'sha1' : 'sha256');
      return bytes !== undefined && hash.update(`blob ${bytes.length}\0`).update(bytes).digest('hex') === blob;
    },
  };
}
