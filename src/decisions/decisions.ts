export const SOURCE_TYPES = [
  'source',
  'docs',
  'sdk',
  'community',
  'runtime',
  'binary',
  'git-history',
  'tests',
  'visual',
  'contracts',
] as const;
export type SourceType = (typeof SOURCE_TYPES)[number];

export const PRIORITIES = ['P0', 'P1', 'P2', 'P3'] as const;
export type Priority = (typeof PRIORITIES)[number];

export const EXCLUSION_KINDS = ['path', 'glob', 'url', 'port', 'host', 'service', 'type'] as const;

export interface Exclusion {
  kind: (typeof EXCLUSION_KINDS)[number];
  /** A path is literal and relative to the target. A port is spelled `port:5432`, a host `name` or `name:5432`, and a service `service:name`. */
  item: string;
  reason: string;
}

export const ADDITION_KINDS = ['path', 'url', 'credential', 'origin'] as const;
export const ADDITION_ROLES = ['instance', 'docs', 'contracts', 'tests', 'community', 'sdk'] as const;
export type AdditionRole = (typeof ADDITION_ROLES)[number];

export interface Addition {
  kind: (typeof ADDITION_KINDS)[number];
  /** A path relative to the target, a URL, the name of a variable, or an origin: a git URL, an archive or a package. */
  item: string;
  reason: string;
  /** What it is, which decides its dispatch row. */
  role?: AdditionRole;
  /** The name of the variable that opens a URL. */
  credential?: string;
}

/** `dispatched` keeps the gap and sends an agent after the source all the same. */
export const GAP_ANSWERS = ['kept', 'dismissed', 'dispatched'] as const;
export type GapAnswer = (typeof GAP_ANSWERS)[number];

export interface RowChoice {
  enabled?: boolean;
  priority?: Priority;
}

/** What the user decided. It is replaced, never changed, so undo is a stack of these. */
export interface Decisions {
  name?: string;
  /** The files given as `--rules` and `--dispatch`, relative to the target. */
  rulesFile?: string;
  dispatchFile?: string;
  /** The most tokens in a packet. */
  budget?: number;
  /** Lines for the inventory's readers. Never empty. */
  notes?: string[];
  exclusions: Exclusion[];
  additions: Addition[];
  /** By gap id. */
  gaps: Record<string, GapAnswer>;
  /** By row id. */
  dispatch: Record<string, RowChoice>;
}

/** The decisions that are one value each, and absent until they are made. */
export type Settings = Omit<Decisions, 'exclusions' | 'additions' | 'gaps' | 'dispatch'>;

export const DEFAULT_BUDGET = 100_000;
export const LEAST_BUDGET = 100;

export const NO_DECISIONS: Decisions = { exclusions: [], additions: [], gaps: {}, dispatch: {} };

export function hasDecisions({ exclusions, additions, gaps, dispatch, ...settings }: Decisions): boolean {
  const count = exclusions.length + additions.length + Object.keys(gaps).length + Object.keys(dispatch).length;
  return Object.keys(settings).length > 0 || count > 0;
}

export function itemsOf({ exclusions }: Decisions, kind: Exclusion['kind']): string[] {
  return exclusions.filter((exclusion) => exclusion.kind === kind).map(({ item }) => item);
}

export function isSourceType(text: string): text is SourceType {
  return SOURCE_TYPES.some((type) => type === text);
}

export function portExclusion(port: number): Exclusion {
  return { kind: 'port', item: `port:${port}`, reason: '' };
}

export function isLocalHost(hostname: string): boolean {
  return /^((.+\.)?localhost|127\.[\d.]+|\[::1?\]|0\.0\.0\.0)$/.test(hostname);
}

export function hostOf({ kind, item }: Exclusion): { host: string; port?: number } | undefined {
  if (kind !== 'host') return undefined;
  const [, host = item, port] = /^(.*):(\d+)$/.exec(item) ?? [];
  return port ? { host, port: Number(port) } : { host };
}

export function portOf({ kind, item }: Exclusion): number | undefined {
  return kind === 'port' ? Number(item.slice('port:'.length)) : undefined;
}
