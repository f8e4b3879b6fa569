import { posix } from 'node:path';
import type { Adapter } from '../../agents/adapter.ts';
import { AGENTS } from '../../agents/agents.ts';
import { scopeOf } from '../../decisions/scope.ts';
import { Boundary } from '../../file-index/boundary.ts';
import { looksSecret, namesAbove } from '../../file-index/secrets.ts';
import { VERSION_CONTROL_FOLDERS } from '../../file-index/zones.ts';
import type { Plan } from '../../session/plan.ts';
import { realPathOf } from '../../system/files.ts';
import { fetchCacheFolder } from '../../target/fetch-cache.ts';
import { forwardSlashes, inventoryPath } from '../../target/target.ts';
import { words } from '../../text/lists.ts';
import { OUR_FOLDER } from '../copy/rules.ts';
import { type Edit, linkText, obstacleAbove, type Spot } from './version.ts';

export const WITHHELD = {
  offLimits: 'it is off-limits',
  secret: 'its name is that of a likely secret',
  git: "it is one of git's own files",
  ours: "it is one of discover's own files",
  fetched: 'it belongs to a fetched source',
  stray: 'the target is a single file',
  leaves: 'it is a link that leaves the project',
  leadsIn: 'it is a link to something that is withheld',
  throughLink: 'it would be written through a link',
  settings: 'it is a setting or a hook that would take effect',
} as const;

export type Withheld = keyof typeof WITHHELD;

/** Beside what the agents that we start obey: the scripts of their hooks, other agents' settings, and git's hooks. */
const ALSO_OBEYED = words(`.claude/hooks .codex/hooks .cursor/hooks .cursor/hooks.json .cursor/mcp.json .cursor/cli.json
  .vscode/mcp.json .github/hooks .windsurf/hooks.json .kiro/hooks .kiro/settings .roo/mcp.json .husky .githooks`);
const OBEYED = [...Object.values<Adapter>(AGENTS).flatMap(({ takesEffect = [] }) => takesEffect), ...ALSO_OBEYED];

/** As a file system that ignores case, closing dots and invisible characters would read it. */
const folded = (path: string): string => `/${path}/`.toLowerCase().replace(/\p{Cf}|[. ]+(?=\/)/gu, '');

/** What may not come back from a copy, by today's decisions. */
export class Withholding {
  private readonly offLimits: Boundary;
  private readonly ours: Boundary;
  /** Where the project's settings really lie, as they may be links. */
  private readonly obeyed: string[];
  private readonly fetched: string;

  /** `closed` are the paths that are off-limits because their source type is. */
  constructor(
    private readonly plan: Plan,
    closed: readonly string[] = [],
  ) {
    const { system, target, decisions, workspace } = plan;
    const { paths, globs } = scopeOf(decisions, target);
    const real = (path: string): string => forwardSlashes(realPathOf(system.files, path));
    this.offLimits = new Boundary([...paths, ...closed], globs);
    this.ours = new Boundary(workspace.ownFiles.map((path) => inventoryPath(target, forwardSlashes(path))));
    this.obeyed = OBEYED.map((path) => `${real(target.location + path)}/`);
    this.fetched = `${real(fetchCacheFolder(system))}/`;
  }

  /** By the name alone. A likely secret that the copy was given, with its login masked, may come back. */
  ofSpot({ path, location, root }: Spot, wasGiven = false): Withheld | undefined {
    const { target } = this.plan;
    const inner = location.slice(root.length);
    const way = folded(inner);
    if (way.split('/').some((name) => VERSION_CONTROL_FOLDERS.has(name) || name === 'git~1')) return 'git';
    if (this.offLimits.hides(path)) return 'offLimits';
    if (this.ours.hides(path) || way.includes(`/${OUR_FOLDER}`)) return 'ours';
    if (!wasGiven && looksSecret(inner, namesAbove(root, target.location))) return 'secret';
    if (location.startsWith(this.fetched) && !(target.origin && root === target.location)) return 'fetched';
    const isObeyed =
      OBEYED.some((one) => way.includes(folded(one))) || this.obeyed.some((one) => `${location}/`.startsWith(one));
    return isObeyed ? 'settings' : undefined;
  }

  /** `going` are the locations that the copy has deleted. */
  ofEdit(edit: Edit, going: ReadonlySet<string>): Withheld | undefined {
    const { files } = this.plan.system;
    const { from, before, after } = edit;
    const isThroughLink = (spot: Spot): boolean => {
      const obstacle = obstacleAbove(files, spot);
      return obstacle !== undefined && !going.has(obstacle) && files.statLink(obstacle)?.isSymbolicLink() === true;
    };
    const reasons = [
      this.ofSpot(edit, !from && before !== undefined),
      from && this.ofSpot(from, true),
      after?.isLink ? this.ofLink(edit, linkText(after)) : undefined,
      isThroughLink(edit) || (from && isThroughLink(from)) ? 'throughLink' : undefined,
    ] as const;
    // The one reason that the user can overrule must not hide another.
    return reasons.find((reason) => reason && reason !== 'settings') ?? reasons.find(Boolean);
  }

  private ofLink(link: Spot, text: string): Withheld | undefined {
    const { system, target } = this.plan;
    const { root, location, path } = link;
    // A step back after a name may start from wherever another link leads.
    if (
      /^([\\/]|[a-z]:)|\\/i.test(text) ||
      text
        .replace(/^(\.\.?(\/+|$))*/, '')
        .split('/')
        .includes('..')
    )
      return 'leaves';
    const spelled = posix.join(posix.dirname(location), text);
    for (const end of [spelled, forwardSlashes(realPathOf(system.files, spelled))]) {
      if (!`${end}/`.startsWith(root)) return 'leaves';
      const spot = { root, location: end, path: inventoryPath(target, end) };
      const reason = this.ofSpot(spot) ?? (this.offLimits.hides(`${spot.path}/`) ? 'offLimits' : undefined);
      if (reason && reason !== 'settings') return 'leadsIn';
    }
    if (this.offLimits.hides(`${path}/`)) return 'offLimits';
    // Through a link named `.claude`, any folder would hold the settings.
    return OBEYED.some((one) => folded(path).endsWith(folded(one.split('/')[0] ?? one))) ? 'settings' : undefined;
  }
}
