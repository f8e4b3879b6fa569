/** What a router sees of a skill or an agent. */
export interface Described {
  id: string;
  description: string;
  keywords: string[];
}

export interface Candidate {
  id: string;
  /** From 0 to 1. */
  score: number;
  /** One line, in the description's words and never the task's own. */
  why: string;
}

export interface Ranking {
  /** The best first, and at most three. They are listed whatever the fit. */
  candidates: Candidate[];
  fit: 'clear' | 'ambiguous' | 'none';
}
