import { createHash } from 'node:crypto';
import { type ExclusionTrail, NO_TRAIL } from '../survey/exclusion-trail.ts';
import type { Exclusion } from './decisions.ts';
import { keyOf } from './edits.ts';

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
