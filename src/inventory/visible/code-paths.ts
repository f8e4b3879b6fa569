import { outermost, parentOf } from '../../text/paths.ts';
import type { VisibleSurvey } from './visible.ts';

/** The paths themselves, and every folder above them. */
export function withFoldersAbove(paths: Iterable<string>): Set<string> {
  const all = new Set(['']);
  for (const path of paths) for (let at = path; !all.has(at); at = at === '/' ? '' : parentOf(at)) all.add(at);
  return all;
}

/** The code of one zone: whole folders where they hold nothing else of use, and single files where they do. */
export function codePathsIn(wanted: 'shipped' | 'test', { files, fileCounts, findings }: VisibleSurvey): string[] {
  const isWanted = ({ zone, language }: { zone: string; language?: string }): boolean =>
    zone === wanted && (wanted === 'test' || language !== undefined);
  const otherUses =
    wanted === 'test' ? [] : [...findings.docs, ...findings.contracts, ...findings.manifests, ...findings.binaries];
  const others = fileCounts.filter((count) => !isWanted(count) && !(wanted === 'test' && count.zone === 'fixture'));
  const shared = withFoldersAbove([...others.map(({ area }) => area), ...otherUses.map(({ path }) => path)]);
  return outermost(fileCounts.filter(isWanted).map(({ area }) => area)).flatMap((area) => {
    if (!shared.has(area)) return area;
    return [...files.under(area)].filter((file) => file.language && isWanted(file)).map(({ path }) => path);
  });
}
