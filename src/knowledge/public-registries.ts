const PUBLIC_ADDRESS =
  /^https?:\/\/([\w-]+\.)*(npmjs|yarnpkg|pypi|python|nuget|sonatype|maven|apache|gradle)\.(org|com)(\/|$)/i;

/** Whether a package names where it is published, and names no public registry. An unresolved variable is not public. */
export function isBoundElsewhere(addresses: readonly string[] = []): boolean {
  return addresses.length > 0 && !addresses.some((address) => PUBLIC_ADDRESS.test(address));
}
