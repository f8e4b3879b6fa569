export function looksLikeUrl(text: string): boolean {
  return /^[a-z][a-z\d+.-]+:\/\//i.test(text);
}

// Query parameters that carry a credential.
const SECRET_PARAMETER = /token|secret|passw|key$|^key|auth|signature|^sig$|credential/i;

/** The URL without a user name, a password or a token in its query. */
export function withoutCredentials(text: string): string | undefined {
  if (!URL.canParse(text)) return undefined;
  const url = new URL(text);
  const secrets = [...url.searchParams.keys()].filter((name) => SECRET_PARAMETER.test(name));
  if (!url.username && !url.password && secrets.length === 0 && /^[!-~]+$/.test(text)) return text;
  url.username = '';
  url.password = '';
  for (const name of secrets) url.searchParams.delete(name);
  return url.href;
}

export function webUrl(text: string | undefined): string | undefined {
  return text && /^https?:\/\//i.test(text) && !/[${}]/.test(text) ? withoutCredentials(text) : undefined;
}

/** Whether `url` is `outer` or a page beneath it, whatever the scheme. */
export function isBeneathUrl(url: string, outer: string): boolean {
  if (!URL.canParse(url) || !URL.canParse(outer)) return false;
  const [inner, base] = [new URL(url), new URL(outer)];
  const host = ({ host }: URL): string => host.replace(/^www\./, '').replace(/^(127\.0\.0\.1|\[::1\])/, 'localhost');
  const folder = ({ pathname }: URL): string => pathname.replace(/\/?$/, '/').toLowerCase();
  return host(inner) === host(base) && folder(inner).startsWith(folder(base));
}

const SHORTHAND_HOSTS: Record<string, string> = {
  github: 'github.com',
  gitlab: 'gitlab.com',
  bitbucket: 'bitbucket.org',
};

/** Reduces every spelling of a repository link to `host/owner/name`, in lower case and without credentials. */
export function repositoryId(link: string | undefined): string | undefined {
  // Credentials go first: a password may hold characters that would change how the rest is read.
  let text = link
    ?.trim()
    .replace(/^(scm:git:|git\+)+/i, '')
    .replace(/^([a-z+]+:\/\/)(?:[^/]*|[^/:@]*:[^@]*[^/@])@/i, '$1');
  if (!text || /[${}\s]/.test(text)) return undefined;
  const shorthand = /^(?:(github|gitlab|bitbucket):)?([\w-]+\/[\w.-]+)(#.*)?$/.exec(text);
  if (shorthand) text = `https://${SHORTHAND_HOSTS[shorthand[1] ?? 'github']}/${shorthand[2]}`;
  else if (!looksLikeUrl(text)) text = `ssh://${text.replace(/^([^/]+?):(?!\d+\/)\/?/, '$1/')}`;
  else text = text.replace(/^((?:ssh|git):\/\/(?:[^/@]+@)?[^/:@]+):(?=[^\d/@][^/@]*\/)/, '$1/');
  if (!URL.canParse(text)) return undefined;
  const { hostname, pathname } = new URL(text);
  const host = hostname.toLowerCase().replace(/^(www|ssh)\./, '');
  const segments =
    pathname
      .toLowerCase()
      .split(/\/(?:-|tree|blob)\//)[0]
      ?.split('/')
      .filter(Boolean) ?? [];
  if (!/^[\w-]+(\.[\w-]+)*$/.test(host) || segments.length < 2) return undefined;
  // Only these hosts are known to have no nested groups.
  const depth = /^(github\.com|bitbucket\.org|codeberg\.org)$/.test(host) ? 2 : segments.length;
  return [host, ...segments.slice(0, depth)].join('/').replace(/\.git$/, '');
}

export function isForge(repository: string | undefined): repository is string {
  return /^(github\.com|gitlab\.com|bitbucket\.org|codeberg\.org|git\.sr\.ht)\//.test(repository ?? '');
}
