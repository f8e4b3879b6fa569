export function withoutBuild(version: string): string {
  return version.replace(/\+.*/, '');
}

const hasSuffix = (version: string): boolean => withoutBuild(version).includes('-');
const releaseOf = (version: string): string => version.replace(/^v|[-+].*/g, '');
const byNumbers = new Intl.Collator('en', { numeric: true }).compare;

/** Compares the numbers only, so a pre-release ties with its release. */
export function compareReleases(a: string, b: string): number {
  return byNumbers(releaseOf(a), releaseOf(b));
}

/** The highest stable version, or the highest of all when none is stable. */
export function latestStable(versions: string[], isPreview = hasSuffix): string | undefined {
  const stable = versions.filter((version) => !isPreview(version));
  return [...(stable.length > 0 ? stable : versions)].sort((a, b) => compareReleases(a, b) || byNumbers(a, b)).at(-1);
}
