// Each takes a file's bytes, and gives the files that they hold. A throw says why it cannot.
import beautify from 'js-beautify';
import type { MadeFile, MadeSource } from '../../survey/made.ts';
import { decodeOrRefuse, decodeText } from '../../text/decode.ts';
import { groupBy, unique } from '../../text/lists.ts';
import { entriesAt, numberAt, textAt } from '../../text/loose-data.ts';
import { nameOf } from '../../text/paths.ts';
import { type MapSource, sourcesOfMap } from '../../text/source-maps.ts';

export interface RecoveredFile extends Pick<MadeFile, 'original' | 'mayBe' | 'shortName'> {
  /** The part of its path that a map spells out. */
  tail?: string;
  isAbsolute?: boolean;
  /** A map may list a source without its text. */
  isListedOnly?: boolean;
  content: Buffer;
  isThirdParty: boolean;
}

type Maker = (from: string, bytes: Buffer) => RecoveredFile[];

const INSTALLED = /(^|\/)(node_modules|bower_components|jspm_packages|\.pnpm|\.yarn|~)\//;
/** What a bundler adds of its own. */
const GLUE =
  /^\0|^\(webpack\)|^webpack\/(bootstrap|runtime|universalModule|before-|after-|startup)|^(external|ignored|multi)[ |]|^<[^>]*>$/;

/** What a loader puts in a file's place: a request for the file's parts, or its compiled template. */
function isStub({ path, content = '' }: MapSource): boolean {
  return (
    content.includes(`/${nameOf(path)}?`) || /^(var render = function|\/\/ (style-loader|extracted by))/.test(content)
  );
}

/** Of those with one path, the real source comes first, and so keeps the name. */
function recoveredFrom(sources: MapSource[]): RecoveredFile[] {
  const stubs = new Set(sources.filter(isStub));
  const stubsByName = groupBy([...stubs], ({ path }) => nameOf(path));
  const rank = (source: MapSource): number => (stubs.has(source) ? 2 : Number(/[?!]/.test(source.name)));
  const ranked = sources.toSorted((a, b) => rank(a) - rank(b) || (b.content?.length ?? 0) - (a.content?.length ?? 0));
  return ranked.map(({ name, path, tail, isAnchored, isAbsolute, content, isIgnored }) => {
    // Some loaders leave only the stub at a file's path, and give its text the bare name.
    const homes = isAnchored ? [] : unique((stubsByName.get(tail) ?? []).map((stub) => stub.path));
    const original = (homes.length === 1 && homes[0]) || path;
    return {
      original,
      tail,
      isAbsolute,
      ...(!isAnchored && { shortName: tail }),
      content: Buffer.from(content ?? ''),
      isListedOnly: content === undefined,
      isThirdParty:
        isIgnored || INSTALLED.test(tail) || GLUE.test(name.replace(/^\w+:\/\/[^/]*\//, '')) || name.includes('\0'),
    };
  });
}

const fromSourceMap: Maker = (from, bytes) => {
  const text = decodeText(bytes);
  const comment = from.endsWith('.map') ? '' : text.slice(text.lastIndexOf('sourceMappingURL=data:'));
  const json = comment ? decodeText(Buffer.from(/base64,([\w+/=]*)/.exec(comment)?.[1] ?? '', 'base64')) : text;
  try {
    return recoveredFrom(sourcesOfMap(from, json));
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
