export const LISTED_KINDS = ['skill', 'agent', 'command'] as const;
export type ListedKind = (typeof LISTED_KINDS)[number];

/** One way in which the AVAILABLE TOOLS section differs from the project's tools. */
export type Discrepancy = { kind: ListedKind } & (
  | { type: 'count'; documented: number; discovered: number; group?: string }
  | { type: 'missing' | 'stale'; name: string }
  | { type: 'renamed'; from: string; name: string }
);
