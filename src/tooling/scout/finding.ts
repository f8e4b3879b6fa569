import type { Candidate } from './matching/ranking.ts';

export const VERDICTS = [
  'MISSING',
  'INSTALLED-elsewhere',
  'AMBIGUOUS',
  'NO GAP',
  'AGENT-COVERS',
  'WEAK-DESCRIPTION',
  'NONEXISTENT',
] as const;
export type Verdict = (typeof VERDICTS)[number];

/** The scout's answer for one task. */
export interface ScoutFinding {
  /** Null when nothing here covers the task and there was no catalog to check. */
  verdict: Verdict | null;
  /** The skill or agent that the verdict is about. */
  id?: string;
  /** It is part of Claude Code itself. */
  isBuiltIn?: boolean;
  /** With AMBIGUOUS: it is no tie, and perhaps no candidate fits. */
  isUnsure?: boolean;
  /** One line. */
  why: string;
  /** What to do next, where that is not a command. */
  advice?: string;
  /** Where to install or write it. */
  scope?: 'user' | 'project';
  candidates: Candidate[];
  /** Commands to paste, in order. They are never run. */
  install: string[];
}
