// Turns what a person typed into an exclusion. Bad input throws a message that says how to mend it.

import { dirname, isAbsolute, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { spellingsOnDisk } from '../file-index/spellings.ts';
import { ArgumentError } from '../system/errors.ts';
import { attempt, realPathOf } from '../system/files.ts';
import type { System } from '../system/system.ts';
import { absolutePath, findTarget, forwardSlashes, savedPath, type Target } from '../target/target.ts';
import { unique } from '../text/lists.ts';
import { expandHome } from '../text/paths.ts';
import { redact } from '../text/secrets/redact.ts';
import { aboveToken, looksLikeUrl, withoutCredentials } from '../text/urls.ts';
import { grouped } from '../text/wording.ts';
import { parseAddress, quotedUnlessSecret } from './addresses.ts';
import { type Exclusion, isSourceType, portExclusion, SOURCE_TYPES } from './decisions.ts';

const LONGEST_GLOB = 4096;
const MOST_GLOB_FORMS = 1000;

export type Disk = Pick<System, 'files' | 'home'>;

export function parsePort(text: string): number {
  const port = /^\d+$/.test(text.trim()) ? Number(text) : 0;
  if (port < 1 || port > 65_535)
    throw new ArgumentError(`${quotedUnlessSecret(text)} is not a port. Give a number from 1 to 65535.`);
  return port;
}

export function parseSourceType(text: string): Exclusion {
  const item = text.trim().toLowerCase();
  if (isSourceType(item)) return { kind: 'type', item, reason: '' };
  throw new ArgumentError(`${quotedUnlessSecret(text)} is not a source type. Choose from: ${SOURCE_TYPES.join(', ')}.`);
}

export function parseService(text: string): Exclusion {
  if (/^[\w.-]+$/.test(text.trim())) return { kind: 'service', item: `service:${text.trim()}`, reason: '' };
  throw new ArgumentError('Name one service after "service:", as the inventory or the Compose file does: service:db.');
}

/** One item can come to several exclusions, as a database URL with two hosts does. */
export function parseExclusions(disk: Disk, target: Target, typed: string): Exclusion[] {
  const text = typed
    .trim()
    .replace(/^["'`“‘](.*)["'`”’]$/s, '$1')
    .trim();
  if (text === '')
    throw new ArgumentError('An item is empty. Give a path, a glob, a URL, HOST:PORT, port:5432 or service:NAME.');
  const port = /^port:([^@]*)$/i.exec(text)?.[1];
  if (port !== undefined) return [portExclusion(parsePort(port))];
  // With a number, `service:8080` is a host and its port.
  const service = /^service:(?!\d+$)([^@]*)$/i.exec(text)?.[1];
  if (service !== undefined) return [parseService(service)];
  const existing = [typed, text, text.replaceAll('\\', '/')]
    .map((spelling) => existingPath(disk, target, expandHome(disk.home, spelling)))
    .find((item) => item !== undefined);
  if (existing !== undefined) return [pathExclusion(existing, typed)];
  if (/^file:\//i.test(text)) {
    const path = attempt(() => fileURLToPath(text));
    if (!path) throw new ArgumentError('That file: URL names no path on this machine. Give the path itself.');
    return parseExclusions(disk, target, path);
  }
  const page = /^(localhost|[\w-]+(\.[\w-]+)+):\d+\/[^@]+$/i.test(text) ? `http://${text}` : text;
  const localPort = /^(?:localhost|127\.0\.0\.1):([^@/,]*)$/i.exec(text)?.[1];
  if (localPort !== undefined) return [portExclusion(parsePort(localPort))];
  return parseAddress(page) ?? (looksLikeUrl(page) ? [parseUrl(page)] : parsePattern(disk, target, text));
}

/** With the places that its links lead to. */
export function exclusionsFor(disk: Disk, target: Target, typed: string, reason = ''): Exclusion[] {
  const exclusions = parseExclusions(disk, target, typed);
  if (exclusions.some(({ item }) => redact(item) !== item) && existingPath(disk, target, typed) === undefined)
    throw new ArgumentError('That holds a secret, and exclusions are saved as typed. Write * in its place.');
  return exclusions.flatMap((exclusion) => [{ ...exclusion, reason }, ...linkTargetOf(disk, target, exclusion)]);
}

function parseUrl(text: string): Exclusion {
  const item = withoutCredentials(text);
  if (!item || new URL(item).hostname === '')
    throw new ArgumentError('That is not a valid URL. Write it as https://host/path.');
  return { kind: 'url', item: aboveToken(item), reason: '' };
}

function pathExclusion(item: string, typed: string): Exclusion {
  if (/^(\.\.\/)*$/.test(item))
    throw new ArgumentError(`"${typed}" is the whole target. Name something inside it, or choose another target.`);
  return { kind: 'path', item, reason: '' };
}

// A backslash separates folders, unless it escapes a bracket.
const withSlashes = ({ home }: Disk, text: string): string => expandHome(home, text.replace(/\\(?![[\]])/g, '/'));

/** What names no existing path is read as .gitignore would read it. */
function parsePattern(disk: Disk, target: Target, typed: string): Exclusion[] {
  const text = withSlashes(disk, typed);
  if (text.startsWith('!'))
    throw new ArgumentError(
      (option) =>
        `"${typed}" is an exception, and exclusions have none. Name what is off-limits, or lift an exclusion with ${option('allow')}.`,
    );
  if (/[*?[{]/.test(text) || /^[^/:]+\/?$/.test(text)) return parseGlob(disk, target, typed);
  const isOnDisk = dirname(text) !== '/' && (disk.files.stat(dirname(text)) || text.startsWith(target.location));
  const path = absolutePath(target, text.startsWith('/') && !isOnDisk ? `.${text}` : text);
  const real = forwardSlashes(realPathOf(disk.files, resolve(path))) + (path.endsWith('/') ? '/' : '');
  return [pathExclusion(savedPath(target, real), typed)];
}

export const globLiteral = (path: string): string => path.replace(/[[\]*?{}]/g, '\\$&');

export function realFolder({ files }: Disk, target: Target, path: string): string {
  return forwardSlashes(realPathOf(files, resolve(absolutePath(target, path)))).replace(/\/?$/, '/');
}

/** Anchors a glob where its leading folders really are, since the walk follows no links. */
export function parseGlob(disk: Disk, target: Target, typed: string, isSaved = false): Exclusion[] {
  const text = withSlashes(disk, typed);
  checkGlob(text);
  const asGlobs = (...items: string[]): Exclusion[] =>
    unique(items).map((item) => ({ kind: 'glob', item, reason: '' }));
  const start = text.startsWith(target.location) ? target.location : '';
  const folder = start + (/^[^*?[{\\]*\/(?=.)/.exec(text.slice(start.length))?.[0] ?? '');
  const rest = text.slice(folder.length);
  const unclear = new ArgumentError(
    `Cannot tell what "${typed}" matches in the target. Write it from the target's root, as in private/**/*.sql.`,
  );
  if (/(^|[/{,])\.\.\//.test(rest)) throw unclear;
  if (folder === '' || folder === '/') return asGlobs(text);

  const isFromRoot =
    folder.startsWith('/') && (isSaved || !start) && disk.files.stat(join(target.location, folder)) !== undefined;
  const real = realFolder(disk, target, isFromRoot ? `.${folder}` : folder);
  if (real !== target.location && target.location.startsWith(real) && /\*\*|\/./.test(rest)) throw unclear;
  const place = real.startsWith(target.location) ? real.slice(target.location.length - 1) : real;
  const item = globLiteral(place) + rest;
  if (item === `/${text}`) return asGlobs(text);
  // The folder is a link in the target: both of its names are closed.
  const isPlain = isFromRoot || !(isAbsolute(folder) || /(^|\/)\.\.?\/|^~/.test(folder));
  return isPlain ? asGlobs(text, item) : asGlobs(item);
}

/** At least as many as the patterns that a glob's braces stand for. */
function countForms(glob: string): number {
  let group = { earlier: 0, current: 1 };
  const outer: (typeof group)[] = [];
  for (const [mark, from, to = ''] of glob.matchAll(/\\.|\{([^{},.]+)\.\.([^{},.]+)(?:\.\.[^{},.]*)?\}|[{},]/g)) {
    if (from) {
      const distance = Number(to) - Number(from) || to.charCodeAt(0) - from.charCodeAt(0);
      group.current *= Math.abs(distance) + 1;
    } else if (mark === '{') {
      outer.push(group);
      group = { earlier: 0, current: 1 };
    } else if (mark === ',' && outer.length > 0) group = { earlier: group.earlier + group.current, current: 1 };
    else if (mark === '}' && outer.length > 0) {
      const forms = group.earlier + group.current;
      group = outer.pop() ?? group;
      group.current *= forms;
    }
  }
  return outer.reduce((forms, { earlier, current }) => forms * (earlier + current), group.earlier + group.current);
}

/** Braces multiply, so a short glob can stand for more patterns than memory holds. */
export function checkGlob(glob: string): void {
  if (glob.length > LONGEST_GLOB)
    throw new ArgumentError(`A glob is longer than ${grouped(LONGEST_GLOB)} characters. Split it into several.`);
  if (countForms(glob) > MOST_GLOB_FORMS)
    throw new ArgumentError(
      `The braces in "${glob}" make more than ${grouped(MOST_GLOB_FORMS)} patterns. Use * instead.`,
    );
}

export function existingPath({ files }: Disk, target: Target, text: string): string | undefined {
  // As in .gitignore, a leading slash can mean the target's root.
  const candidates = isAbsolute(text)
    ? [join(target.location, text), resolve(text)]
    : [resolve(absolutePath(target, text))];
  const [path] = candidates.flatMap((candidate) => spellingsOnDisk(files, candidate));
  if (path === undefined) return undefined;
  const named =
    isAbsolute(text) && !forwardSlashes(path).startsWith(target.location) ? (files.realPath(path) ?? path) : path;
  return savedPath(target, forwardSlashes(named).replace(/\/?$/, files.stat(path)?.isDirectory() ? '/' : ''));
}

/** Where an off-limits path really leads, when that is somewhere else: marking a link marks its target too. */
export function linkTargetOf({ files }: Disk, target: Target, { kind, item }: Exclusion): Exclusion[] {
  const real = kind === 'path' ? findTarget(files, absolutePath(target, item)) : undefined;
  const realItem = real && savedPath(target, real.location + (real.onlyFile ?? ''));
  if (!realItem || realItem === item || /^(\.\.\/)*$/.test(realItem)) return [];
  return [{ kind: 'path', item: realItem, reason: `Where ${item} leads` }];
}
