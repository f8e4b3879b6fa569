import { posix } from 'node:path';
import { groupBy, present, unique } from '../text/lists.ts';
import { parentOf } from '../text/paths.ts';
import { type GlobToken, globTokens, isText, spansFolders } from '../text/wildcard.ts';
import type { Launch } from './launcher.ts';
import type { Restriction } from './restriction.ts';

// For agents without a sandbox, which can only refuse a call by its arguments. Every pattern here is matched against
// an argument written as a JSON string, from its opening quote, and means the same in RE2 and in JavaScript.
// Gemini CLI skips a rule in which a group is repeated, even by `?`, so an optional one is written `(?:x|)`.

const ANY = String.raw`[^\x00]*`;
const WORD_START = String.raw`(?:${ANY}(?:[ ':(<>;|&\x60]|\\["nt])|)`;
const WORD_END = String.raw`(?:[ '")<>;|&\x60]|\\["nt])`;
const QUOTE = String.raw`(?:'|\\"|)`;
// It also skips one of more than 2,000 instructions, and a character of a pattern makes at most one.
const LONGEST = 1900;

/** How a path is written: alone in an argument, or among the words of a command. */
interface Spelling {
  literal(text: string): string;
  /** The characters that end it, for a character class. */
  stops: string;
  before: string;
  after: string;
}

function literal(text: string): string {
  return JSON.stringify(text)
    .slice(1, -1)
    .replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

const ALONE: Spelling = {
  // OpenCode's searches print a backslash in a name as a slash.
  literal: (text) =>
    literal(text)
      .replaceAll('/', '/+')
      .replaceAll(literal('\\'), `(?:${literal('\\')}|/)`),
  stops: String.raw`\x00`,
  before: `"(?:${ANY}/\\.\\./|)`,
  after: '["/]',
};

const IN_COMMAND: Spelling = {
  literal: (text) =>
    text.replace(/[^\w\u0080-\uffff-]/g, (mark) => {
      if (mark === '/') return '/+';
      // The shell takes a backslash before any of these.
      return mark === '.' ? '\\.' : `(?:\\\\\\\\|)${literal(mark)}`;
    }),
  stops: String.raw`"\\ '=;|&`,
  before: `"${WORD_START}`,
  after: `(?:/|${WORD_END})`,
};

function globPattern(glob: string, { literal, stops }: Spelling): string {
  const wildcard = `[^/${stops}]`;
  const spelled = (token: GlobToken, at: number, name: GlobToken[]): string => {
    if (token === '*') return name[at - 1] === '*' ? '' : `${wildcard}*`;
    if (token === '?') return wildcard;
    return isText(token) ? literal(token.text) : `[${token.isNegated ? '^/"' : ''}${token.members}]`;
  };
  const names = globTokens(glob.replace(/\/(\*\*)?$/, '')) ?? [[{ text: glob }]];
  const parts = names.map((name, at) => {
    if (at === names.length - 1) return name.map(spelled).join('');
    return spansFolders(name) ? `(?:${wildcard}[^${stops}]*/|)` : name.map(spelled).join('') + literal('/');
  });
  return parts.join('');
}

/** As few patterns as hold all the alternatives. */
function packed(before: string, alternatives: string[], after: string): string[] {
  const room = LONGEST - before.length - after.length;
  const packs: string[] = [];
  for (const alternative of unique(alternatives)) {
    const last = packs.at(-1);
    if (last !== undefined && last.length + alternative.length < room) packs[packs.length - 1] += `|${alternative}`;
    else packs.push(alternative);
  }
  return packs.map((pack) => `${before}(?:${pack})${after}`);
}

/** A path, or a glob beneath a folder. */
interface ClosedPath {
  path: string;
  glob?: string;
}

function placesOf({ restrictions, rulesFolder }: Launch): ClosedPath[] {
  const places = restrictions.flatMap((restriction): ClosedPath[] => {
    if (restriction.kind === 'glob') return [{ path: restriction.base, glob: restriction.pattern }];
    return restriction.kind === 'path' ? [{ path: restriction.path }] : [];
  });
  return [...places, { path: posix.join(rulesFolder, '/') }];
}

/** Each place is matched as an absolute path, from `cwd` and from the home folder. */
function placePatterns(places: ClosedPath[], cwd: string, home: string, spelling: Spelling): string[] {
  const split = places.map(({ path, glob }) => {
    const [, up = '', down = ''] = /^((?:\.\.\/)*)(.*?)\/?$/s.exec(`${posix.relative(cwd, path)}/`) ?? [];
    const parts = present([spelling.literal(down), glob && globPattern(glob, spelling)]);
    // In a command, a folder's bare name is more often a word: `grep -r private src`.
    const isBare =
      spelling === IN_COMMAND && up === '' && /^[^/]+\/$/.test(glob?.replace('**/', '') ?? `${down}${path.at(-1)}`);
    return { up, tail: parts.join('/+') + (isBare ? `${QUOTE}/[^${spelling.stops}]*` : '') };
  });
  return [...groupBy(split, ({ up }) => up)].flatMap(([up, group]) => {
    const base = posix.join(cwd, up, '/');
    const fromHome = posix.relative(home, base);
    const starts = [
      base,
      up,
      ...(fromHome.startsWith('..') ? [] : ['~', '$HOME'].map((it) => posix.join(it, fromHome, '/'))),
    ];
    const before = `${spelling.before}(?:\\./+|)(?:${starts.map(spelling.literal).join('|')})(?:\\./+|)`;
    return packed(
      before,
      group.map(({ tail }) => tail),
      spelling.after,
    );
  });
}

/** For an argument that is the path of something closed. */
export function pathPatterns(launch: Launch, home: string): string[] {
  return placePatterns(placesOf(launch), launch.cwd, home, ALONE);
}

/** For an argument that is a folder above something closed, from which a search would reach it. */
export function parentFolderPatterns(launch: Launch, home: string): string[] {
  const folders = new Set<string>();
  for (const { path, glob } of placesOf(launch)) {
    let folder = glob === undefined ? parentOf(path) : path;
    for (; folder.length > 1 && !folders.has(folder); folder = parentOf(folder)) folders.add(folder);
  }
  const places = [...folders].map((path) => ({ path }));
  // `cwd` and the folders above it have no name of their own to match, so without a closing slash they would pass.
  const unnamed = [...folders].filter((folder) => `${launch.cwd}/`.startsWith(folder));
  const spellings = unnamed.flatMap((folder) => [folder.slice(0, -1), posix.relative(launch.cwd, folder) || '.']);
  return [
    ...placePatterns(places, launch.cwd, home, { ...ALONE, after: '/*"' }),
    ...packed('"', spellings.map(literal), '"'),
  ];
}

function addressesOf(restriction: Restriction): string[] {
  if (restriction.kind === 'port')
    return [String.raw`(?:localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1\]):${restriction.port}\b`];
  if (restriction.kind !== 'host') return [];
  const host = literal(restriction.host);
  if (restriction.port !== undefined) return [String.raw`(?://|[@ '"=])${host}:${restriction.port}\b`];
  // Only where it is an address: a search for the name is harmless.
  return [String.raw`(?://|@|(?:-h|--host)[ =]|\b(?:curl|wget|ssh|nc) (?:[^;|&"]* |))${host}\.?[^\w.-]`];
}

/** For an argument that holds a closed address. */
export function addressPatterns({ restrictions }: Launch): string[] {
  return packed(`"${ANY}`, restrictions.flatMap(addressesOf), '');
}

const GIT_OPTION = String.raw`(?: +-[cC] +(?:[^ ]+|\\"[^"]*"|'[^']*')| +-[^ ]+|)`;
const GIT = `"${WORD_START}git${GIT_OPTION.repeat(3)} +`;

/** For a shell command that names something closed. */
export function commandPatterns(launch: Launch, home: string): string[] {
  const { cwd, restrictions, isInPlace } = launch;
  const places = placesOf(launch);
  // From the copy, nothing needs the original as a whole: `git -C`, `cd` or a search there.
  const originals = places.flatMap(({ path, glob }) => {
    if (isInPlace) return [];
    if (path.endsWith('/.git/')) return [{ path: parentOf(path) }];
    return glob === undefined ? [] : [{ path }];
  });
  return [
    ...placePatterns(places, cwd, home, IN_COMMAND),
    ...placePatterns(originals, cwd, home, { ...IN_COMMAND, after: `/*${WORD_END}` }),
    ...addressPatterns(launch),
    ...(restrictions.some(({ kind }) => kind === 'git-history')
      ? [`${GIT}(?:log|show|blame|annotate|reflog|shortlog|whatchanged|rev-list|cat-file|format-patch)${WORD_END}`]
      : []),
  ];
}

const NAME = String.raw`/[^"\\/.][^"\\/]*`;

/** For the path of a finding, which no glob may close. */
export function findingPattern({ cwd, findings }: Launch): string {
  const folders = [findings, posix.relative(cwd, findings)].map((folder) => literal(folder.replace(/\/$/, '')));
  return `"(?:${folders.join('|')})${NAME}(?:${NAME}|)(?:${NAME}|)"`;
}

/** What rules on arguments cannot stop. */
export function noSandboxWarnings(agent: string, { restrictions, isInPlace }: Launch): string[] {
  const has = (...kinds: Restriction['kind'][]): boolean => restrictions.some(({ kind }) => kinds.includes(kind));
  const reach = isInPlace
    ? 'a shell search, a script or git can still show what is off-limits'
    : 'a shell search, a script or git can still reach the original';
  return present([
    has('path', 'glob', 'git-history') && `${agent} is not put in a sandbox, so ${reach}.`,
    has('port', 'host') &&
      'Off-limits ports and hosts are refused only where a command or a fetch gives their address.',
    isInPlace && "The target's own hooks and MCP servers take effect.",
  ]);
}

export const REFUSAL = 'The user has put this off-limits. Carry on without it.';
