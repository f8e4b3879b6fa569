import type { Reader } from '../../../file-index/reader.ts';
import { type IndexedFile, isOwn, pathOf } from '../../../file-index/tree.ts';
import { rowsOf } from '../../../knowledge/knowledge.ts';
import type { Matcher } from '../../../knowledge/names.ts';
import type { Sign } from '../../../knowledge/schema.ts';
import type { DetectorFactory } from '../detector.ts';
import type { BuiltAsset } from '../findings.ts';
import { libraryNames, namesTheProject } from './copied-code.ts';
import { ASSET_EXTENSIONS, ASSET_HEAD_BYTES, looksMinified, MINIFIED_NAME } from './source-marks.ts';

const CHUNK_NAME = /chunk|^(vendors?|polyfills?|runtime)\b|^\d+\./i;
const CHUNK_START = /(webpackChunk|webpackJsonp)\w*("\])? ?\|\| ?\[\]\)\.push\(\[/;
const ENTRY_NAME = /^(index|main|app|bundle|entry|cli)\b/i;

const TAIL_BYTES = 1024;
const LARGEST_SEARCHED = 16 * 2 ** 20;

function roleOf(file: IndexedFile, copiedLibrary: Matcher, reader: Reader): BuiltAsset['role'] {
  const { name, zone, folder } = file;
  if (folder.ownZone === 'fixture' || folder.ownZone === 'test' || folder.ownZone === 'example') return 'fixture';
  const mapped = name.endsWith('.map') ? folder.files.find((other) => `${other.name}.map` === name) : undefined;
  const isNamedSo = zone !== 'ignored' && copiedLibrary.test(name) && !namesTheProject(reader, file);
  const isCopied = folder.ownZone === 'docs' || mapped?.zone === 'vendored' || isNamedSo;
  return zone === 'vendored' || isCopied ? 'vendored' : 'product';
}

function mapKind(json: Buffer): BuiltAsset['sourceMap'] {
  const at = json.indexOf('"sourcesContent"');
  const hasSources = at !== -1 && /^"\w+"\s*:\s*\[(\s|null|,)*"/.test(json.toString('latin1', at, at + 400));
  return hasSources ? 'with-sources' : 'without-sources';
}

function sourceMapIn(file: IndexedFile, reader: Reader): BuiltAsset['sourceMap'] {
  const head = reader.text(file, ASSET_HEAD_BYTES);
  if (!/^(\)\]\}'.*\n)?\s*\{/.test(head) || !/"(mappings|sources|sourcesContent)"\s*:/.test(head)) return undefined;
  const inHead = mapKind(Buffer.from(head));
  return inHead === 'with-sources' ? inHead : mapKind(reader.head(file, LARGEST_SEARCHED));
}

function inlineMapIn(file: IndexedFile, reader: Reader): BuiltAsset['sourceMap'] {
  const tail = reader.slice(file, Math.max(0, file.bytes - TAIL_BYTES), TAIL_BYTES).toString('latin1');
  if (!/sourceMappingURL=data:|^[\w+/=]{900}/.test(tail)) return undefined;
  const text = reader.head(file, LARGEST_SEARCHED).toString('latin1');
  const comment = text.slice(Math.max(0, text.lastIndexOf('sourceMappingURL=data:')));
  const encoded = /^sourceMappingURL=data:[^,\n]*base64,(\S+)/.exec(comment)?.[1];
  return encoded ? mapKind(Buffer.from(encoded, 'base64')) : undefined;
}

function startsProgram({ name, folder }: IndexedFile, head: string, bundler: string): boolean {
  if (CHUNK_NAME.test(name) || CHUNK_START.test(head) || folder.name === 'chunks') return false;
  // Chunks of ES modules look like entry points inside, but carry a hash in their name.
  return bundler === 'webpack' || ENTRY_NAME.test(name) || !/[.-](?=\w*[\dA-Z])\w{8,}\.\w+$/.test(name);
}

function describe(
  file: IndexedFile,
  reader: Reader,
  bundlers: readonly Sign[],
  isPackage: boolean,
): Omit<BuiltAsset, 'path' | 'role'> | undefined {
  if (file.extension === 'map') {
    const sourceMap = sourceMapIn(file, reader);
    return sourceMap && { isMinified: false, sourceMap };
  }
  if (isOwn(file.zone)) return undefined;
  const isNamedMinified = MINIFIED_NAME.test(file.name);
  // Vendored trees can be huge, and nobody is sent to read them.
  if (file.zone === 'vendored') return isNamedMinified ? { isMinified: true } : undefined;
  const head = reader.text(file, ASSET_HEAD_BYTES);
  if (head.trim() === '') return undefined;
  const isMinified = isNamedMinified || looksMinified(head);
  const bundler = file.extension === 'css' ? undefined : bundlers.find(({ sign }) => sign.test(head))?.name;
  const sourceMap = inlineMapIn(file, reader);
  if (!isMinified && !bundler && !sourceMap && !isPackage) return undefined;
  return {
    isMinified,
    ...(isPackage && { isPublished: true }),
    ...(bundler && { bundler, isEntryPoint: startsProgram(file, head, bundler) }),
    ...(sourceMap && { sourceMap }),
  };
}

export const detectAssets: DetectorFactory = ({ reader, knowledge, findings, isPackage }) => {
  const bundlers = rowsOf(knowledge, 'bundlers');
  const copiedLibrary = libraryNames(knowledge);
  return {
    extensions: [...ASSET_EXTENSIONS, 'map'],
    everywhere: true,
    inspect(file) {
      // A declaration map leads back to sources that lie beside it anyway.
      const asset = file.name.endsWith('ts.map') ? undefined : describe(file, reader, bundlers, isPackage);
      if (asset) findings.assets.push({ path: pathOf(file), role: roleOf(file, copiedLibrary, reader), ...asset });
    },
  };
};
