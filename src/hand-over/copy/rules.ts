import type { Adapter } from '../../agents/adapter.ts';
import { AGENTS } from '../../agents/agents.ts';
import { Boundary } from '../../file-index/boundary.ts';
import { looksSecret, namesAbove } from '../../file-index/secrets.ts';
import type { Assessment } from '../../inventory/assess.ts';
import { BUILT_IN, rowsOf } from '../../knowledge/knowledge.ts';
import { forwardSlashes, inventoryPath } from '../../target/target.ts';
import { isAbsolutePath, isBeneathAny } from '../../text/paths.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { digest } from '../digest.ts';

/** In the copy, what is ours lies here. */
export const OUR_FOLDER = '.discover/';
export const DISARMED_SETTINGS = `${OUR_FOLDER}inert/`;

const leadsTo = (start: string, path: string): boolean =>
  path.startsWith(start) && (path.length === start.length || path[start.length] === '/');

/** What a path's name alone says about its place in the copy. Paths are the inventory's. */
export class CopyRules {
  private readonly closedTypes: Set<string>;
  /** Among them are the files that the repository encrypts, whose names give nothing away. */
  private readonly secrets: Set<string>;
  private readonly workspaceFiles: Boundary;
  private readonly effectivePatterns = Object.values<Adapter>(AGENTS).flatMap(({ takesEffect = [] }) =>
    // A file system may ignore case.
    takesEffect.map((path) => path.toLowerCase().replace(/\/$/, '')),
  );
  /** Changes whenever a verdict would. */
  readonly key: string;
  readonly closesAnything: boolean;

  constructor(
    private readonly assessment: Assessment,
    workspace: Workspace,
  ) {
    const { target, materials, decisions } = assessment;
    const own = workspace.ownFiles.map((path) => inventoryPath(target, forwardSlashes(path)));
    this.secrets = new Set(assessment.findings.sensitive.map(({ path }) => path));
    this.closedTypes = new Set(materials.closed);
    this.closesAnything = this.closedTypes.size > 0 || !assessment.offLimits.boundary.isEmpty;
    this.workspaceFiles = new Boundary([...own, OUR_FOLDER]);
    this.key = digest([
      decisions.exclusions,
      materials.closed,
      [...this.secrets].filter((path) => !looksSecret(path)),
      own,
      this.effectivePatterns,
      rowsOf(BUILT_IN, 'secrets'),
    ]);
  }

  /** Whether it is off-limits, by its path or by its source type. */
  closes(path: string): boolean {
    const { closedTypes } = this;
    if (this.assessment.offLimits.boundary.hides(path)) return true;
    return closedTypes.size > 0 && (closedTypes.has(path) || isBeneathAny(path, closedTypes));
  }

  isSecret(path: string): boolean {
    if (path.endsWith('/')) return false;
    if (this.secrets.has(path)) return true;
    const { target, addedLocations } = this.assessment;
    const location = isAbsolutePath(path) ? path : target.location + path;
    const root = [target.location, ...addedLocations].find((folder) => location.startsWith(folder));
    return root ? looksSecret(location.slice(root.length), namesAbove(root, target.location)) : looksSecret(path);
  }

  /** Our own files name the original and what is off-limits in it. */
  isOurs(path: string): boolean {
    return this.workspaceFiles.hides(path);
  }

  withholds(path: string): boolean {
    return this.closes(path) || this.isSecret(path) || this.isOurs(path);
  }

  /** Whether an agent that starts in the copy would obey what lies at this place. */
  takesEffect(place: string, isLink = false): boolean {
    const lower = place.toLowerCase();
    // Through a link named `.claude`, any folder would hold the settings.
    return this.effectivePatterns.some((path) => leadsTo(path, lower) || (isLink && leadsTo(lower, path)));
  }
}
