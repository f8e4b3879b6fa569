import { createHash } from 'node:crypto';
import type { Exclusion } from './decisions.ts';
import { keyOf } from './edits.ts';

/** What one run leaves for the next about its paths and globs. The lists hold digests, so that they name nothing. */
export interface ExclusionTrail {
  /** Git's renames have been followed up to this commit, and this time of its index. */
  commit?: string;
  indexTime?: number;
  matched: string[];
  /** They matched once, and no longer do. */
  lost: string[];
  /** They match nothing, as what they matched has another name. */
  renamed: string[];
  /** They came of a rename, which does not bring them back once they are lifted. */
  followed: string[];
}

export const NO_TRAIL: ExclusionTrail = { matched: [], lost: [], renamed: [], followed: [] };

export function digestOf(exclusion: Pick<Exclusion, 'kind' | 'item'>): string {
  return createHash('sha256').update(keyOf(exclusion)).digest('hex').slice(0, 12);
}

export function isAboutFiles({ kind }: Exclusion): boolean {
  return kind === 'path' || kind === 'glob';
}

function fieldsOf(value: unknown): Record<string, unknown> {
  return typeof value === 'object' ? { ...value } : {};
}

function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

/** `saved` is an inventory of whatever release. */
export function trailIn(saved: unknown): ExclusionTrail {
  const { exclusionTrail, exclusions } = fieldsOf(saved);
  if (exclusionTrail === undefined) {
    // Only what exists is taken for a path.
    const paths = listOf(exclusions)
      .map(fieldsOf)
      .filter(({ kind }) => kind === 'path');
    return { ...NO_TRAIL, matched: paths.map(({ item }) => digestOf({ kind: 'path', item: String(item) })) };
  }
  const { commit, indexTime, matched, lost, renamed, followed } = fieldsOf(exclusionTrail);
  const digests = (list: unknown): string[] => listOf(list).map(String);
  return {
    commit: /^[0-9a-f]{40,64}$/.exec(String(commit))?.[0],
    indexTime: Number(indexTime) || undefined,
    matched: digests(matched),
    lost: digests(lost),
    renamed: digests(renamed),
    followed: digests(followed),
  };
}
