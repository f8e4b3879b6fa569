// Our note in a copy's `.git`. An agent can write to it, so it is checked, and names nothing but ids and refs.
import { join } from 'node:path';
import { attempt, type Files } from '../../system/files.ts';
import { textAt } from './store.ts';

/** What we gave to the copy. */
export interface Given {
  branch: string;
  refs: Record<string, string>;
  /** Every tip so far, since their objects are still there. */
  tips: string[];
  /** The original's commit for each of those tips. Earlier releases kept none. */
  origins?: Record<string, string>;
  /** What stood for the original's checked-out commit at the last refresh. */
  latest?: string | undefined;
  /** Versions in the original, as a blob and then a path, that the copy was given and that have gone since. */
  gone?: string[];
  /** For a target without a history, a digest of the files that its one commit was made from. */
  snapshot?: string | undefined;
  baseline: string;
  /** Digests of the index's bytes, and of its entries. */
  index: [string, string];
}

export interface Stamp {
  /** A digest of the rules. */
  key?: string | undefined;
  /** A digest of the refs, unless they hold someone's work. */
  refs?: string | undefined;
  given?: Given | undefined;
}

export const STAMP = 'discover-stamp';

export const isRefName = (name: string): boolean => /^refs\/(?!.*(\.\.|\\|\n))/.test(name);

export function readStamp(files: Files, copy: string): Stamp {
  const [key, refs, text = ''] = textAt(files, join(copy, '.git', STAMP))?.split('\n') ?? [];
  const given = attempt(() => {
    const given: Given = JSON.parse(text);
    const origins = Object.entries(given.origins ?? {}).flat();
    const ids = [
      given.baseline,
      given.latest ?? '',
      ...given.tips,
      ...given.index,
      ...Object.values(given.refs),
      ...origins,
    ];
    const areNames = [given.branch, ...Object.keys(given.refs)].every(isRefName);
    const areTexts = (given.gone ?? []).every((version) => typeof version === 'string');
    return areNames && areTexts && ids.every((id) => /^[0-9a-f]*$/.test(id)) ? given : undefined;
  });
  return { key, refs, given };
}

export function stampText({ key, refs, given }: Stamp): string {
  return [key, refs, JSON.stringify(given)].join('\n');
}
