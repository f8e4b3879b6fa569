// Each takes a file's bytes, and gives the files that they hold. A throw says why it cannot.
import { posix } from 'node:path';
import beautify from 'js-beautify';
import type { MadeSource } from '../../survey/made.ts';
import { decodeOrRefuse, decodeText } from '../../text/decode.ts';
import { at, entriesAt, listAt, numberAt, textAt } from '../../text/loose-data.ts';

export interface RecoveredFile {
  /** The inventory path that it stands for. It may lead out of the target. */
  original: string;
  content: Buffer;
  isThirdParty: boolean;
}

type Maker = (from: string, bytes: Buffer) => RecoveredFile[];

const INSTALLED = /(^|\/)(node_modules|bower_components|jspm_packages|\.pnpm|\.yarn|~)\//;
/** What a bundler adds of its own. */
const GLUE =
  /^\0|^\(webpack\)|^webpack\/(bootstrap|runtime|universalModule|before-|after-|startup)|^(external|ignored|multi)[ |]|^<[^>]*>$/;

/** A URL starts from the project's root, and a plain path from the map. */
function originalOf(from: string, source: string): string {
  const [, scheme, rest = ''] =
    /^([a-z][\w+.-]*:\/\/(?:@[^/]+\/)?[^/]*\/)?(.*)$/is.exec(source.replaceAll('\\', '/')) ?? [];
  const path = rest.replace(/\?.*/s, '');
  const folder = posix.dirname(from);
  return posix.join(
    scheme ? folder.replace(/(^|\/)(dist|build|out|lib|public|static)(\/.*)?$/, '') || '.' : folder,
    path,
  );
}

function sourcesIn(from: string, map: unknown): RecoveredFile[] {
  const ignored = new Set([...listAt(map, 'ignoreList'), ...listAt(map, 'x_google_ignoreList')]);
  const root = textAt(map, 'sourceRoot')?.replace(/\/?$/, '/') ?? '';
  const own = listAt(map, 'sources').flatMap((source, index) => {
    const content = at(map, 'sourcesContent', index);
    if (typeof source !== 'string' || typeof content !== 'string') return [];
    const isThirdParty =
      ignored.has(index) ||
      INSTALLED.test(source) ||
      GLUE.test(source.replace(/^\w+:\/\/[^/]*\//, '')) ||
      source.includes('\0');
    return {
      original: originalOf(from, source.includes('://') ? source : root + source),
      content: Buffer.from(content),
      isThirdParty,
    };
  });
  return [...own, ...listAt(map, 'sections').flatMap((section) => sourcesIn(from, at(section, 'map')))];
}

const fromSourceMap: Maker = (from, bytes) => {
  const text = decodeText(bytes);
  const comment = from.endsWith('.map') ? '' : text.slice(text.lastIndexOf('sourceMappingURL=data:'));
  const json = comment ? decodeText(Buffer.from(/base64,([\w+/=]*)/.exec(comment)?.[1] ?? '', 'base64')) : text;
  try {
    return sourcesIn(from, JSON.parse(json.replace(/^\)\]\}'.*\n/, '')));
  } catch {
    throw new Error('its map is not valid JSON');
  }
};

const beautified: Maker = (from, bytes) => {
  // An inline map is megabytes of noise, and may hold sources that are off-limits.
  const text = decodeOrRefuse(bytes)
    .replace(/^\/[/*][#@] sourceMappingURL=.*/m, '')
    .replace(/\/[/*][#@] sourceMappingURL=data:\S+( \*\/)?\s*$/, '');
  const result = (/\.css$/i.test(from) ? beautify.css : beautify.js)(text, { indent_size: 2, end_with_newline: true });
  if (result.replace(/\s+/g, '') !== text.replace(/\s+/g, ''))
    throw new Error('beautifying it would change more than its layout');
  return [{ original: from, content: Buffer.from(result), isThirdParty: false }];
};

/** By hand, as Electron's library unpacks all entries or none, those that are off-limits included. */
const fromAsar: Maker = (from, bytes) => {
  const start = 8 + bytes.readUInt32LE(4);
  const under = (folder: string, node: unknown): RecoveredFile[] =>
    entriesAt(node, 'files').flatMap(([name, entry]) => {
      const original = `${folder}/${name}`;
      const [offset, size] = [Number(textAt(entry, 'offset')), numberAt(entry, 'size') ?? 0];
      // A link has no offset, and nor has a file that lies beside the archive.
      if (!(offset >= 0)) return under(original, entry);
      if (start + offset + size > bytes.length) throw new Error('it is cut short');
      return {
        original,
        content: bytes.subarray(start + offset, start + offset + size),
        isThirdParty: INSTALLED.test(original.slice(from.length)),
      };
    });
  return under(from, JSON.parse(bytes.toString('utf8', 16, 16 + bytes.readUInt32LE(12))));
};

export const MAKERS: Record<MadeSource['kind'], { folder: string; largest: number; make: Maker }> = {
  'source-map': { folder: 'sources', largest: 256 * 2 ** 20, make: fromSourceMap },
  beautify: { folder: 'beautified', largest: 32 * 2 ** 20, make: beautified },
  unpack: { folder: 'unpacked', largest: 2 ** 30, make: fromAsar },
};
