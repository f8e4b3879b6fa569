// Turns what a person typed into an addition, and says where a saved one lies.

import { join, resolve } from 'node:path';
import { looksSecret } from '../file-index/secrets.ts';
import { ArgumentError } from '../system/errors.ts';
import { surveyedFolderOf } from '../target/fetch-cache.ts';
import { archiveOrigin, isPlainlyRepository, type Origin, remoteOrigin } from '../target/origin.ts';
import {
  absolutePath,
  findTarget,
  forwardSlashes,
  originAt,
  savedOrigin,
  savedPath,
  type Target,
} from '../target/target.ts';
import { expandHome } from '../text/paths.ts';
import { looksLikeUrl, webUrl, withoutTokens } from '../text/urls.ts';
import { quotedUnlessSecret } from './addresses.ts';
import type { Addition, AdditionRole } from './decisions.ts';
import type { Disk } from './items.ts';

/** The repository, archive or package that an addition names. With a role, it is a page or a file like any other. */
export function addedOrigin(disk: Disk, from: string, typed: string, role?: AdditionRole): Origin | undefined {
  const text = expandHome(disk.home, typed.trim());
  if (role || text === '' || (/^https?:/i.test(text) && !isPlainlyRepository(text))) return undefined;
  const origin = originAt(disk.files, from, text);
  return origin?.kind === 'archive' && !disk.files.stat(origin.text) ? undefined : origin;
}

export function originAddition(target: Target, origin: Origin): Addition {
  if (origin.text === target.origin?.text)
    throw new ArgumentError(`${origin.text} is the target itself. Name another.`);
  return { kind: 'origin', item: savedOrigin(target.location, origin), reason: '' };
}

/** The origin of a saved addition of that kind. */
export function originOf(target: Target, { item }: Addition): Origin | undefined {
  return remoteOrigin(item) ?? archiveOrigin(resolve(target.location, item));
}

/** The absolute folder or file that an addition has scanned. */
export function addedPath(target: Target, addition: Addition): string | undefined {
  if (addition.kind === 'path') return absolutePath(target, addition.item);
  const origin = addition.kind === 'origin' && originOf(target, addition);
  return origin && target.fetchCache ? `${forwardSlashes(surveyedFolderOf(target.fetchCache, origin))}/` : undefined;
}

export function parseAddition(disk: Disk, target: Target, from: string, typed: string, role?: AdditionRole): Addition {
  const text = typed.trim();
  if (looksLikeUrl(text)) return parseUrlAddition(text, role);
  const spellings = text === '' ? [] : [typed, text, text.replaceAll('\\', '/')];
  const paths = spellings.map((path) => resolve(from, expandHome(disk.home, path)));
  const [place] = paths.flatMap((path) => findTarget(disk.files, path) ?? []);
  if (!place)
    throw new ArgumentError(
      `There is nothing at ${quotedUnlessSecret(withoutTokens(text))}. Give an existing folder or archive, a git URL, npm:NAME, pypi:NAME, or a URL with https://.`,
    );
  if (place.path === target.path) throw new ArgumentError(`"${text}" is the target itself. Name another folder.`);
  // What is saved is where a link leads, and there its name would no longer protect anything.
  const isSecret = (path: string): boolean =>
    looksSecret(savedPath(target, forwardSlashes(place.onlyFile ? path : join(path, 'config'))));
  if (paths.some(isSecret) && !isSecret(place.path))
    throw new ArgumentError(
      `"${text}" is a link that is named like a secret. If it is none, add ${place.path} itself.`,
    );
  const item = savedPath(target, place.location + (place.onlyFile ?? ''));
  return { kind: 'path', item, reason: '', ...(role && { role }) };
}

export function parseUrlAddition(typed: string, role?: AdditionRole): Addition {
  const item = webUrl(typed.trim());
  if (!item) throw new ArgumentError('That is not a web address. Write it as https://host/path.');
  return { kind: 'url', item, reason: '', ...(role && { role }) };
}

/** What a URL most likely is, when nobody has said. */
export function roleOf({ kind, item, role }: Addition): AdditionRole | undefined {
  if (role || kind !== 'url' || !URL.canParse(item)) return role;
  const { hostname, pathname } = new URL(item);
  if (/(openapi|swagger)[^/]*\.(json|ya?ml)$/i.test(pathname)) return 'contracts';
  if (/\b(docs?|wiki)\b/i.test(hostname + pathname)) return 'docs';
  return /^(localhost$|127\.|\[::1\]|(staging|stage|dev|api|app|demo)[.-])/.test(hostname) ? 'instance' : 'docs';
}

/** The message never repeats the text, which may be the secret itself. */
export function parseCredentialName(typed: string): string {
  const name = typed.trim().replace(/^\$/, '');
  const looksLikeValue = /(?=[A-Z]*\d)[A-Z\d]{16}/.test(name);
  if (/^[A-Z_][A-Z\d_]{0,63}$/.test(name) && !looksLikeValue) return name;
  throw new ArgumentError("Give the variable's name in capitals, such as API_TOKEN, never its value.");
}
