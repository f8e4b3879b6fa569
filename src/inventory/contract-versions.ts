import type { Contract } from '../survey/files/findings.ts';
import { groupBy } from '../text/lists.ts';

/** All that tells one contract's versions and formats apart. Two services may well share a title or a file name. */
const VERSION_IN_PATH = /(?<=^|\/)v\d[\w.]*\/|[-_.](v\d+|\d+\.\d+)(\.\d+)*((alpha|beta)\d*)?|\.\w+$/g;

/** The same for all versions of one contract. */
export function contractKey({ type, title, path }: Contract): string {
  return `${type} ${title?.replace(/\s*v?\d[\d.]*$/, '')} ${path.replace(VERSION_IN_PATH, '')}`;
}

/** Sorts as text. A release comes after its previews, and a file with no version is the current one. */
function versionOf({ path }: Contract): string {
  const parts = path
    .match(VERSION_IN_PATH)
    ?.join(' ')
    .match(/\d+|alpha|beta/g);
  return `${parts?.map((part) => (/\d/.test(part) ? `~${part.padStart(9, '0')}` : ` ${part}`)).join('') ?? '~~'}!`;
}

/** The paths of the contracts of which there is a newer version. */
export function supersededAmong(contracts: readonly Contract[]): Set<string> {
  const superseded = [...groupBy(contracts, contractKey).values()].flatMap((versions) => {
    const newest = versions.map(versionOf).sort().at(-1);
    return versions.filter((contract) => versionOf(contract) !== newest);
  });
  return new Set(superseded.map(({ path }) => path));
}
