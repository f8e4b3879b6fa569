// The names of the files that an archive or a source map holds.
import { posix } from 'node:path';
import type { System } from '../../system/system.ts';
import { decodeText } from '../../text/decode.ts';
import { at, entriesAt } from '../../text/loose-data.ts';
import { resolveSource, sourcesOfMap, spellingsOf } from '../../text/source-maps.ts';

const LARGEST_MAP = 256 * 2 ** 20;
const ZIP = /\.(zip|jar|war|ear|aar|apk|ipa|whl|egg|nupkg|vsix|xpi|pyz)$/i;
const TAR = /\.(tar(\.\w+)?|t[gx]z|tbz2?|tzst|crate)$/i;
const UNLISTED = /\.(7z|rar)$/i;
const UNPACKERS = [
  [/xz$/i, 'xz'],
  [/bz2?$/i, 'bzip2'],
  [/zst$/i, 'zstd'],
] as const;
const MAY_HOLD_MAP = /\.([cm]?js|css)(\.map)?$|\.[cm]?ts\.map$|\.map$/i;
const INLINE_MAP = /sourceMappingURL=data:[^,\s]{0,80}base64,([\w+/=]+)/g;

export function isArchive(name: string): boolean {
  return ZIP.test(name) || TAR.test(name) || UNLISTED.test(name) || name.endsWith('.asar');
}

function namesInAsar(node: unknown): string[] {
  return entriesAt(node, 'files').flatMap(([name, entry]) =>
    at(entry, 'files') ? namesInAsar(entry).map((inner) => `${name}/${inner}`) : name,
  );
}

/** Throws when the archive cannot be listed. */
export async function* namesInArchive({ files, programs }: System, location: string): AsyncGenerator<string> {
  if (UNLISTED.test(location)) throw new Error('its format is not read');
  if (location.endsWith('.asar')) {
    const length = Math.min(files.read(location, 16).bytes.readUInt32LE(12), LARGEST_MAP);
    return yield* namesInAsar(JSON.parse(String(files.read(location, length, 16).bytes)));
  }
  const { fileBytes, programBytes, tarEntries, zipEntries } = await import('../../system/archives.ts');
  const unpacker = UNPACKERS.find(([ending]) => ending.test(location))?.[1];
  const entries = ZIP.test(location)
    ? zipEntries(location, () => {})
    : tarEntries(
        unpacker
          ? programBytes(programs, unpacker, ['-dc', location])
          : fileBytes(location, /(gz|crate)$/i.test(location)),
      );
  for await (const { name, type } of entries) if (type !== 'folder') yield name;
}

/** Of a map file, or of the maps that a script or style sheet carries in its comments. */
export function namesInSourceMaps({ files }: System, location: string, path: string): string[] {
  if (!MAY_HOLD_MAP.test(location)) return [];
  const bytes = files.readWhole(location, LARGEST_MAP) ?? Buffer.of();
  const isMap = /\.map$/i.test(location);
  if (!isMap && !bytes.includes('sourceMappingURL=data:')) return [];
  const maps = isMap
    ? [bytes]
    : [...bytes.toString('latin1').matchAll(INLINE_MAP)].map(([, encoded = '']) => Buffer.from(encoded, 'base64'));
  const sources = maps.map(decodeText).flatMap((text) => {
    try {
      return sourcesOfMap(path, text);
    } catch {
      // A map that was cut short still holds its first sources.
      const names = /"sources"\s*:\s*\[([^\]]*)/.exec(text)?.[1]?.match(/[^",\s][^"]*/g) ?? [];
      return names.map((name) => resolveSource(path, name));
    }
  });
  // From the map's folder, and as the map spells it.
  return sources
    .flatMap((source) => [posix.relative(`/${posix.dirname(path)}`, `/${source.path}`), source.tail])
    .flatMap(spellingsOf);
}
