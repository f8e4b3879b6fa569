export function withoutBuild(version: string): string {
  return version.replace(/\+.*/, '');
}

const hasSuffix = (version: string): boolean => withoutBuild(version).includes('-');
const releaseOf = (version: string): string => version.replace(/^v|[-+].*/g, '');
// Not a shared Intl.Collator, which would take 10 ms of every start to make.
const byNumbers = (a: string, b: string): number => a.localeCompare(b, 'en', { numeric: true });

/** Compares the numbers only, so a pre-release ties with its release. */
export function compareReleases(a: string, b: string): number {
  return byNumbers(releaseOf(a), releaseOf(b));
}

/** The highest stable version, or the highest of all when none is stable. */
export function latestStable(versions: string[], isPreview = hasSuffix): string | undefined {
  const stable = versions.filter((version) => !isPreview(version));
  return [...(stable.length > 0 ? stable : versions)].sort((a, b) => compareReleases(a, b) || byNumbers(a, b)).at(-1);
}
