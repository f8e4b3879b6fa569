import { isPathToken } from './secrets/addresses.ts';
import { PLACEHOLDER, redact } from './secrets/redact.ts';

export function looksLikeUrl(text: string): boolean {
  return /^[a-z][a-z\d+.-]+:\/\//i.test(text);
}

// Parameters that carry a credential: by a part of the name, or by its last word.
const SECRET_PART =
  /token|secret|passw|passphrase|signature|credential|authori[sz]ation|(api|access|auth)key|sess(ion)?_?id|^x-(amz|goog)-|^saml/i;
const SECRET_WORD =
  /(^|[\W_])(key|o?auth|code|sig|jwt|session|sid|pwd?|pass|passcode|otp|ticket|hmac|bearer|assertion|verifier|sas|pat)$/i;
const SECRET_VALUE = /\beyJ[\w-]{8,}\.[\w-]+\.|\b(gh[opsu]_|github_pat_|glpat-|xox[abp]-)[\w-]{16}|:\/\/[^/]*@/;
const MOST_NESTED_URLS = 3;

function isSecretParameter(parameter: string, depth = 0): boolean {
  const [[name, value] = ['', '']] = new URLSearchParams(parameter);
  if (SECRET_VALUE.test(name) || SECRET_VALUE.test(value) || redact(value) !== value) return true;
  // Without a value it is an anchor, such as `#access-tokens`.
  if (!value) return false;
  if (SECRET_PART.test(name) || SECRET_WORD.test(name.replace(/([a-z])([A-Z])/g, '$1_$2'))) return true;
  // An address to return to has parameters of its own.
  const inner = value.split(/[?#&;]/).slice(1);
  return inner.some((one) => depth === MOST_NESTED_URLS || isSecretParameter(one, depth + 1));
}

function withoutPathTokens(text: string): string {
  return text.replace(/^([a-z][\w+.-]*:\/\/[^/?#]*)([^?#;]*)/i, (_, start: string, path: string) => {
    const parts = path.split('/').map((part, at, all) => (isPathToken(part, all[at - 1] ?? '') ? PLACEHOLDER : part));
    // A provider's webhook is known by its host.
    const host = start.replace(/^.*[/@]/, '');
    return start + redact(host + parts.join('/')).slice(host.length);
  });
}

/** All that lies beneath the place where a token was, since no real address has the placeholder in it. */
export function aboveToken(url: string): string {
  const at = url.indexOf(PLACEHOLDER);
  return at < 0 ? url : url.slice(0, url.lastIndexOf('/', at) + 1);
}

/** An address, valid or not, without the tokens in its path, query or fragment. The rest stays as typed. */
export function withoutTokens(text: string): string {
  let opener = '';
  return withoutPathTokens(text).replace(/([?#&;])([^?#&;]*)/g, (_, mark: string, parameter: string) => {
    if (mark === '?' || mark === '#') opener = mark;
    if (isSecretParameter(parameter)) return '';
    const kept = (opener || mark) + parameter;
    opener = '';
    return kept;
  });
}

/** The URL without a user name, a password or a token. */
export function withoutCredentials(text: string): string | undefined {
  if (!URL.canParse(text)) return undefined;
  const url = new URL(text);
  if (!url.username && !url.password && /^[!-~]+$/.test(text)) return withoutTokens(text);
  url.username = '';
  url.password = '';
  return withoutTokens(url.href);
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
  const { hostname, pathname } = new URL(withoutPathTokens(text));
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
