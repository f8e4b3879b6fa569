export const MOST_CANDIDATES = 3;
export const SHORTLIST = 10;

/** What a router sees of a skill or an agent. */
export interface Matchable {
  id: string;
  description: string;
  keywords: string[];
  /** The text of its file, where that is on this machine. */
  body?: string;
  /** It takes on only a task that this fits. */
  onlyFor?: RegExp;
  /** Its name is a word that any task may use, so one word in common shows little. */
  hasCommonName?: boolean;
}

export interface Candidate {
  id: string;
  /** From 0 to 1. */
  score: number;
  /** One line, in the description's words and never the task's own. */
  why: string;
}

/** `near` shares too little with the task to take it on, but enough to be worth a look. */
export type Relevance = 'fits' | 'near' | 'far';

export interface RankedCandidate extends Candidate {
  relevance: Relevance;
  /** It shares a single word with the task, which may be chance. */
  restsOnOneWord: boolean;
}

export interface Ranking {
  /** The best first, and at most ten. They are listed whatever the fit. */
  candidates: RankedCandidate[];
  /** `ambiguous` is a tie between items that fit. When `unsure`, none may. */
  fit: 'clear' | 'ambiguous' | 'unsure' | 'none';
}
