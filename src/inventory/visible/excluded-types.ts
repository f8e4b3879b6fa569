import type { SourceType } from '../../decisions/decisions.ts';
import { findNode, foldersUnder, isFolder, pathOf } from '../../file-index/tree.ts';
import { outermost, parentOf } from '../../text/paths.ts';
import type { VisibleSurvey } from './visible.ts';

/** The paths themselves, and every folder above them. */
function withFoldersAbove(paths: string[]): Set<string> {
  const all = new Set(['']);
  for (const path of paths) for (let at = path; !all.has(at); at = at === '/' ? '' : parentOf(at)) all.add(at);
  return all;
}

/** The code of one zone: whole folders where they hold nothing else of use, and single files where they do. */
function codeIn(wanted: 'shipped' | 'test', { survey, tallies, findings, offLimits }: VisibleSurvey): string[] {
  const isWanted = ({ zone, language }: { zone: string; language?: string }): boolean =>
    zone === wanted && (wanted === 'test' || language !== undefined);
  const otherUses =
    wanted === 'test' ? [] : [...findings.docs, ...findings.contracts, ...findings.manifests, ...findings.binaries];
  const others = tallies.filter((tally) => !isWanted(tally) && !(wanted === 'test' && tally.zone === 'fixture'));
  const shared = withFoldersAbove([...others.map(({ area }) => area), ...otherUses.map(({ path }) => path)]);
  return outermost(tallies.filter(isWanted).map(({ area }) => area)).flatMap((area) => {
    if (!shared.has(area)) return area;
    const folders = survey.trees.flatMap(({ root }) => {
      const node = findNode(root, area);
      return node && isFolder(node) ? foldersUnder(node) : [];
    });
    const files = folders.flatMap((folder) => folder.files.filter((file) => file.language && isWanted(file)));
    return files.map(pathOf).filter((path) => !offLimits.boundary.hides(path));
  });
}

const PATHS_OF: Partial<Record<SourceType, (visible: VisibleSurvey) => string[]>> = {
  source: (visible) => codeIn('shipped', visible),
  tests: (visible) => codeIn('test', visible),
  docs: ({ findings }) => findings.docs.map(({ path }) => path),
  contracts: ({ findings }) => findings.contracts.map(({ path }) => path),
  binary: ({ findings }) => findings.binaries.map(({ path }) => path),
};

/** The files and folders that are off-limits because their whole source type is. */
export function pathsOfExcludedTypes(visible: VisibleSurvey): string[] {
  return outermost([...visible.excludedTypes].flatMap((type) => PATHS_OF[type]?.(visible) ?? []));
}
