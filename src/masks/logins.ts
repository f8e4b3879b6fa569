// In a package manager's settings, a login is known by where it stands, whatever it looks like.
import type { Span } from '../text/secrets/spans.ts';

const PACKAGE_SETTINGS =
  /(^|[\\/])(\.(npm|pnpm|yarn|bower|gem|conda)rc|\.yarnrc\.ya?ml|\.?bunfig\.toml|pip\.(conf|ini)|(uv|poetry|pdm)\.toml|nuget\.config|\.bundle[\\/]config|\.cargo[\\/]config(\.toml)?)$/i;

const LOGIN_KEY = /(?:_auth|token|ident|password|passwd|passphrase|secret|username|email|otp|key)/.source;
/** Quoted, or up to the end of the line. YAML may put it on the next one. */
const VALUE = /(?:[>|][+-]?)?(?:\r?\n[ \t]+(?![^\r\n]*:\s))?(?:"([^"\r\n]*)"|'([^'\r\n]*)'|([^\s"'{[][^\r\n]*))/.source;

/** The group that took part is the login. */
const LOGINS = [
  `${LOGIN_KEY}(?<!<add\\s{1,9}key)["']?(?:\\[\\])?[ \\t]*[=:][ \\t]*${VALUE}`,
  // Yarn 1 has no sign between a key and its value.
  `(?:_auth|token|password|username)["']?[ \\t]+(?![=:\\s])(?:"([^"\\r\\n]*)"|(\\S+)(?=[ \\t]*$))`,
  // Bundler names a login after its host.
  `BUNDLE_(?!(?:BUILD|LOCAL|MIRROR|GEM|PATH|CACHE)__(?!FURY|COM|IO))\\S{1,200}?(?:__|://)\\S{1,200}:[ \\t]+${VALUE}`,
  `key="\\w{0,20}(?:password|username)"\\s+value="([^"]*)"`,
  '://([^\\s/"\']{1,2000})@',
  '://[^\\s?"\']{1,2000}\\?([^\\s"\']+)',
  // Some registries take a token as a part of the path.
  '(?<=://\\S{1,200}/)((?=[\\w-]{0,200}\\d)[\\w-]{16,200})(?=[/"\'\\s]|$)',
].map((source) => new RegExp(source, 'dgim'));

/** A switch, or a variable that holds the login. */
const NO_LOGIN = /^(true|false|null|(\$\{[\w?]+(:?-)?\}:?)+|\$[A-Z_]+|%\w+%|MASKED_[\da-f]{12})?$/;

export function isPackageSettings(path: string): boolean {
  return PACKAGE_SETTINGS.test(path);
}

/** They may overlap, and are in no order. */
export function findLogins(text: string): Span[] {
  return LOGINS.flatMap((pattern) => [...text.matchAll(pattern)]).flatMap(({ indices }) => {
    const [start = 0, end = 0] = indices?.slice(1).find(Boolean) ?? [];
    const login = text.slice(start, end).trimEnd();
    return NO_LOGIN.test(login) ? [] : { start, end: start + login.length };
  });
}
