import type { Target } from '../target/target.ts';
import type { DeclaredLimits } from './declared-limits.ts';
import { type ExclusionTrail, NO_TRAIL } from './exclusion-trail.ts';
import type { ScannedTree } from './files/scan.ts';
import type { GitHistory } from './git/history.ts';
import type { MadeSources } from './made.ts';
import type { Product } from './product/product.ts';
import type { RunningServices } from './runtime/services.ts';
import type { PublicRecord } from './web/public-record.ts';

export const PHASES = ['filesystem', 'web', 'services', 'derived'] as const;
export type Phase = (typeof PHASES)[number];
export type PhaseState = 'waiting' | 'running' | 'done' | 'partial' | 'skipped';

export interface LookUp {
  /** The product as it was when the look-ups began. */
  asked: Product;
  records: PublicRecord[];
}

/** Everything observed so far. It holds no decision, and is replaced, never changed. */
export interface Survey {
  target: Target;
  date: string;
  phases: Record<Phase, PhaseState>;
  /** The target first, then the added folders. */
  trees: readonly ScannedTree[];
  /** Added folders that are no longer there. */
  missingFolders: readonly string[];
  /** Off-limits paths that are not there. */
  absentPaths: readonly string[];
  /** As the last run left it, with the renames since. */
  trail: ExclusionTrail;
  history: GitHistory;
  /** What the project's own files close to agents. */
  declared?: DeclaredLimits;
  /** Undefined until a look-up has run. */
  lookUp: LookUp | undefined;
  services: RunningServices | undefined;
  converters: ReadonlySet<string>;
  /** The derived sources that are in the workspace. */
  made: MadeSources;
}

export function newSurvey(target: Target, date: Date): Survey {
  return {
    target,
    date: date.toISOString(),
    phases: { filesystem: 'waiting', web: 'waiting', services: 'waiting', derived: 'waiting' },
    trees: [],
    missingFolders: [],
    absentPaths: [],
    trail: NO_TRAIL,
    history: { status: 'unknown', reason: 'not read yet' },
    lookUp: undefined,
    services: undefined,
    converters: new Set(),
    made: { location: '', made: [] },
  };
}

export function isBusy(survey: Survey): boolean {
  return PHASES.some((phase) => survey.phases[phase] === 'running');
}

/** The user's decisions, as far as they limit what may be looked at. */
export interface Scope {
  /** As inventory paths. */
  paths: string[];
  globs: string[];
  ports: number[];
  /** By name. Their ports are known only once the files have been read. */
  services: string[];
  urls: string[];
  /** Absolute. */
  addedFolders: string[];
  readsHistory: boolean;
}
