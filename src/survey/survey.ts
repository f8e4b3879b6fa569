import type { UsageAnalysis } from '../agents/usage/analysis.ts';
import type { Target } from '../target/target.ts';
import type { AgentTooling } from './agent-tooling.ts';
import type { ScannedTree, ScanProgress } from './files/scan.ts';
import type { GitHistory } from './git/history.ts';
import type { RunningServices } from './runtime/services.ts';
import type { PublicRecord } from './web/public-record.ts';

export const PHASES = ['filesystem', 'web', 'services', 'derived'] as const;
export type Phase = (typeof PHASES)[number];
export type PhaseState = 'waiting' | 'running' | 'done' | 'partial' | 'skipped';

/** Everything observed so far. It holds no decision, and is replaced, never changed. */
export interface Survey {
  target: Target;
  date: string;
  phases: Record<Phase, PhaseState>;
  /** Set while a folder is being walked. */
  progress: ScanProgress | undefined;
  /** The target first, then the added folders. */
  trees: readonly ScannedTree[];
  /** Added folders that are no longer there. */
  missingFolders: readonly string[];
  history: GitHistory;
  /** Undefined until a look-up has run. */
  publicRecords: PublicRecord[] | undefined;
  services: RunningServices | undefined;
  converters: ReadonlySet<string>;
  tooling: AgentTooling | undefined;
  /** Undefined unless the user agreed to have the transcripts read. */
  usage: UsageAnalysis | undefined;
  isReadingUsage: boolean;
}

export function newSurvey(target: Target, date: Date): Survey {
  return {
    target,
    date: date.toISOString(),
    phases: { filesystem: 'waiting', web: 'waiting', services: 'waiting', derived: 'waiting' },
    progress: undefined,
    trees: [],
    missingFolders: [],
    history: { status: 'unknown', reason: 'not read yet' },
    publicRecords: undefined,
    services: undefined,
    converters: new Set(),
    tooling: undefined,
    usage: undefined,
    isReadingUsage: false,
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
  urls: string[];
  /** Absolute. */
  addedFolders: string[];
  readsHistory: boolean;
}
