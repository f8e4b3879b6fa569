// The sources that a source map lists, and the paths that their names stand for.
import { posix } from 'node:path';
import { unescape as percentDecoded } from 'node:querystring';
import resolveUri from '@jridgewell/resolve-uri';
import { at, listAt, textAt } from './loose-data.ts';

export interface MapSource {
  /** As the map gives it. */
  name: string;
  /** From the target's root. It may lead out of the target. */
  path: string;
  /** The part of the path that the map itself spells out. */
  tail: string;
  /** Whether the name says where it starts. Loaders cut the start off others. */
  isAnchored: boolean;
  /** Whether it is a path on the machine that built the map. */
  isAbsolute: boolean;
  content?: string;
  isIgnored: boolean;
}

const ORIGIN = /^[a-z][\w+.-]+:\/\/(?:@[^/]+\/)?[^/]*\//i;
const DRIVE = /^\/?[a-z](:|%3A)\//i;
const LOADERS = /^.*!(?=\.{0,2}\/|[a-z]:\/)/is;
/** Bundlers do not encode a `#` in a name, so it starts a fragment only after an extension. */
const QUERY = /\?.*|(?<=\.\w+)#[^/]*$/s;
const OUTPUT = /(^|\/)(dist|build|out|lib|public|static)(\/.*)?$/;

/** A URL or an absolute path starts from the project's root, and a relative one from the map. */
export function resolveSource(from: string, name: string, root = ''): Omit<MapSource, 'name' | 'isIgnored'> {
  const [source, prefix] = [name.replaceAll('\\', '/'), root.replaceAll('\\', '/').replace(/(?<=[^/])$/, '/')];
  const url = ORIGIN.test(source) || DRIVE.test(source) ? source : prefix + source;
  const written = url.replace(ORIGIN, '').replace(LOADERS, '').replace(DRIVE, '/').replace(QUERY, '');
  // The origin is left off, as a URL would swallow the `..` that leads to a sibling package.
  const resolved = resolveUri(`./${written.replaceAll('#', '%23')}`, undefined);
  const relative = posix.normalize(percentDecoded(resolved).replaceAll('\\', '/'));
  const isAbsolute = written.startsWith('/') || /^file:/i.test(url);
  const folder = posix.dirname(from);
  return {
    path: posix.join(ORIGIN.test(url) || isAbsolute ? folder.replace(OUTPUT, '') : folder, relative),
    tail: relative.replace(/^(\.\.\/)+/, ''),
    isAnchored: isAbsolute || /^\.\.?\//.test(written),
    isAbsolute,
  };
}

function sourcesIn(from: string, map: unknown): MapSource[] {
  const ignored = new Set([...listAt(map, 'ignoreList'), ...listAt(map, 'x_google_ignoreList')]);
  const own = listAt(map, 'sources').flatMap((name, index) => {
    if (typeof name !== 'string') return [];
    const content = at(map, 'sourcesContent', index);
    return {
      name,
      ...resolveSource(from, name, textAt(map, 'sourceRoot')),
      ...(typeof content === 'string' && { content }),
      isIgnored: ignored.has(index),
    };
  });
  return [...own, ...listAt(map, 'sections').flatMap((section) => sourcesIn(from, at(section, 'map')))];
}

/** Of the map at the path `from`, or of each section of an index map. Throws unless it is JSON. */
export function sourcesOfMap(from: string, json: string): MapSource[] {
  return sourcesIn(from, JSON.parse(json.replace(/^\)\]\}'.*\n/, '')));
}

/** Not every bundler encodes its names, so a `%20` may be a space or itself. */
export function spellingsOf(path: string): string[] {
  return [...new Set([path, percentDecoded(path), encodeURI(String(Buffer.from(path)))])];
}
