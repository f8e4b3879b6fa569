import { Boundary } from '../file-index/boundary.ts';
import { inventoryPath, type Target } from '../target/target.ts';
import { composed } from '../text/accents.ts';
import { isBeneathUrl } from '../text/urls.ts';
import { type Decisions, type Exclusion, isSourceType, NO_DECISIONS, portOf } from './decisions.ts';
import { type Disk, linkTargetOf, parseExclusions, parseSourceType } from './items.ts';
import { scopeOf } from './scope.ts';

/** The same for every spelling of one exclusion. */
function meaningOf(target: Target, { kind, item }: Exclusion): string {
  if (kind === 'url') return item.replace(/^\w+:\/\/(www\.)?|\/$/g, '').toLowerCase();
  if (kind === 'path') return `/${inventoryPath(target, item).replace(/^\/|\/$/g, '')}`;
  if (kind === 'service') return item.toLowerCase();
  if (kind !== 'glob') return item;
  const isAnchored = item.slice(0, -1).includes('/');
  return `/${isAnchored ? '' : '**/'}${item.replace(/^\/|\/(\*\*)?$/g, '')}`;
}

function covers(disk: Disk, target: Target, wider: Exclusion, item: Exclusion): boolean {
  const exclusions = [wider, ...linkTargetOf(disk, target, wider)];
  const { paths, globs, ports, urls } = scopeOf({ ...NO_DECISIONS, exclusions }, target);
  if (item.kind === 'port') return ports.some((port) => port === portOf(item));
  if (item.kind === 'host') return wider.kind === 'host' && item.item.startsWith(`${wider.item}:`);
  if (item.kind === 'url') return urls.some((outer) => isBeneathUrl(item.item, outer));
  if (item.kind === 'type' || item.kind === 'service') return false;
  return new Boundary(paths, globs).hides(
    item.kind === 'path' ? inventoryPath(target, item.item) : item.item.replace(/^\//, ''),
  );
}

/** A word that is both a source type and a folder means the type, unless only the folder is off-limits. */
function itemsMeant(disk: Disk, target: Target, exclusions: Exclusion[], typed: string): Exclusion[] {
  const words = typed.split(',').map((word) => word.trim().toLowerCase());
  const isExcludedType = (word: string): boolean =>
    exclusions.some(({ kind, item }) => kind === 'type' && item === word);
  if (words.every(isSourceType) && (words.length > 1 || words.some(isExcludedType))) return words.map(parseSourceType);
  const asSaved = exclusions.filter(({ item }) => item.replace(/\/$/, '') === typed.trim().replace(/\/$/, ''));
  const named = asSaved.filter(({ kind }) => kind !== 'type');
  return named.length > 0 ? named : parseExclusions(disk, target, typed);
}

/** Those among the exclusions that a typed item names, in any spelling. */
export function exclusionsNamed(disk: Disk, target: Target, exclusions: Exclusion[], typed: string): Exclusion[] {
  const meanings = itemsMeant(disk, target, exclusions, typed).map((item) => composed(meaningOf(target, item)));
  // The bare name of a path that is gone reads as a glob.
  meanings.push(composed(meaningOf(target, { kind: 'path', item: typed, reason: '' })));
  return exclusions.filter((saved) => meanings.includes(composed(meaningOf(target, saved))));
}

/** Lifts the exclusions that were typed, and says which of them changed less than the user may think. */
export function allow(
  disk: Disk,
  target: Target,
  decisions: Decisions,
  typed: readonly string[],
): { decisions: Decisions; notices: string[] } {
  const items = typed.flatMap((text) => itemsMeant(disk, target, decisions.exclusions, text));
  const savedAs = (item: Exclusion): Exclusion[] =>
    decisions.exclusions.filter((saved) => composed(meaningOf(target, saved)) === composed(meaningOf(target, item)));
  const lifted = items.flatMap(savedAs);
  // Where a link leads stays off-limits if the user marked it for itself.
  const companions = lifted.flatMap((link) =>
    linkTargetOf(disk, target, link).flatMap((end) => savedAs(end).filter(({ reason }) => reason === end.reason)),
  );
  const exclusions = decisions.exclusions.filter((saved) => !lifted.includes(saved) && !companions.includes(saved));
  const notices = items.flatMap((item) => {
    const wider = exclusions.find((other) => covers(disk, target, other, item));
    if (wider) return `"${item.item}" is still off-limits, because "${wider.item}" is. Allow that to open it.`;
    return savedAs(item).length > 0 ? [] : `"${item.item}" is not among the exclusions, so nothing was lifted.`;
  });
  return { decisions: { ...decisions, exclusions }, notices };
}
