import { shortList } from '../../text/wording.ts';

const MOST_NAMED = 3;

/** What stays out of the copy until the user adds it. */
export const REASONS = {
  history: 'a git folder or bundle',
  clone: 'a clone or second work tree of the target',
  twin: 'a twin of a file that is off-limits or secret',
  holder: 'an archive or source map that may hold what is off-limits or secret',
  data: 'a database or dump that git does not track',
  series: 'named like what is off-limits, but for its digits',
  ignored: 'ignored by git',
};

export type Reason = keyof typeof REASONS;

/** A line for each reason, and the way to overrule it. */
export function leftOutSummary(reasons: ReadonlyMap<string, Reason>): string[] {
  const lines = Object.entries(REASONS).flatMap(([reason, words]) => {
    const paths = [...reasons].flatMap(([path, its]) => (its === reason ? path : [])).sort();
    return paths.length > 0 ? `Not copied (${words}): ${shortList(paths, MOST_NAMED)}` : [];
  });
  return lines.length > 0 ? [...lines, 'To bring one of these into the copy, survey again with --add PATH.'] : [];
}
