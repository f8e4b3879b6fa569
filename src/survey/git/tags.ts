import { compareText } from '../../text/lists.ts';

interface VersionedTag {
  tag: string;
  /** Unlike `parser-2.0`, which versions one part of the project. */
  isOfWhole: boolean;
  numbers: number[];
  /** Empty for a release. */
  preRelease: string;
}

function versioned(tag: string): VersionedTag | undefined {
  const match = /\d+(\.\d+)+/.exec(tag) ?? /(?<=^v)\d+/i.exec(tag);
  if (!match) return undefined;
  const suffix = tag.slice(match.index + match[0].length);
  return {
    tag,
    isOfWhole: /^v?$/i.test(tag.slice(0, match.index)),
    numbers: match[0].split('.').map(Number),
    preRelease: /^(\+|[.-]?(final|release|ga|post)(?![a-z-]))/i.test(suffix) ? '' : suffix,
  };
}

function compareNaturally(a: string, b: string): number {
  const padded = (text: string): string => text.toLowerCase().replace(/\d+/g, (digits) => digits.padStart(20, '0'));
  return compareText(padded(a), padded(b)) || compareText(a, b);
}

function compareVersions(a: VersionedTag, b: VersionedTag): number {
  if (a.isOfWhole !== b.isOfWhole) return a.isOfWhole ? 1 : -1;
  for (let place = 0; place < Math.max(a.numbers.length, b.numbers.length); place++) {
    const difference = (a.numbers[place] ?? 0) - (b.numbers[place] ?? 0);
    if (difference) return difference;
  }
  if (!a.preRelease !== !b.preRelease) return a.preRelease ? -1 : 1;
  return compareNaturally(a.preRelease, b.preRelease) || compareText(a.tag, b.tag);
}

/** Git's own version sort would put `v1.0` above `2.0`, and `1.0-rc1` above `1.0`. */
export function latestTag(tags: readonly string[]): string | null {
  const versions = tags.flatMap((tag) => versioned(tag) ?? []);
  return versions.sort(compareVersions).at(-1)?.tag ?? tags.toSorted(compareNaturally).at(-1) ?? null;
}
