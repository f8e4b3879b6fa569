import { createHash } from 'node:crypto';
import type { ExclusionTrail } from '../survey/exclusion-trail.ts';
import { listAt, numberAt, textAt } from '../text/loose-data.ts';
import type { Exclusion } from './decisions.ts';
import { keyOf } from './edits.ts';

export function digestOf(exclusion: Pick<Exclusion, 'kind' | 'item'>): string {
  return createHash('sha256').update(keyOf(exclusion)).digest('hex').slice(0, 12);
}

export function isAboutFiles({ kind }: Exclusion): boolean {
  return kind === 'path' || kind === 'glob';
}

/** `saved` is the last inventory, if there is one. */
export function savedExclusionTrail(saved: unknown): ExclusionTrail {
  const digests = (name: string): string[] => listAt(saved, 'exclusionTrail', name).map(String);
  return {
    commit: textAt(saved, 'exclusionTrail', 'commit')?.match(/^[0-9a-f]{40,64}$/)?.[0],
    indexTime: numberAt(saved, 'exclusionTrail', 'indexTime'),
    matched: digests('matched'),
    lost: digests('lost'),
    renamed: digests('renamed'),
    followed: digests('followed'),
  };
}
