import { extensionOf, type Folder, foldersUnder, type IndexedFile, newFolder } from '../../file-index/tree.ts';
import { BUILT_IN } from '../../knowledge/knowledge.ts';
import { cached } from '../../text/cached.ts';
import { sum } from '../../text/lists.ts';
import { digestOf } from '../survey-cache.ts';
import { Findings } from './findings.ts';
import { Observations } from './observations.ts';
import { type ScannedTree, type ScanOptions, type ScanProgress, scanTree } from './scan.ts';

/** A smaller tree is scanned as soon as checked, and the record of a larger one takes too much memory. */
const TRACKED_FILES = { least: 1000, most: 50_000 };

type FileTraits = Pick<IndexedFile, 'isSecret' | 'zone' | 'language' | 'suite'>;
type FolderTraits = Pick<Folder, 'zone' | 'ownZone' | 'setAside' | 'wasEntered' | 'fileCount'>;

/** It holds each name as a place in its folder's listing, so that no off-limits name is stored. */
interface PackedTree {
  numbers: Float64Array;
  traits: (FileTraits | FolderTraits)[];
}

interface KeptScan {
  key: string;
  pages: Buffer[];
  packed: PackedTree;
  rest: Omit<ScannedTree, 'root' | 'withheld'>;
  progress: ScanProgress | undefined;
}

/** Recording slows a scan by a fifth, so it is left to the second survey, and after a change waits for a quiet tree. */
interface Memo {
  /** The sizes that the scan knew, added up. It only hints at whether the tree is being edited. */
  bytes: number;
  isQuiet: boolean;
  scan: KeptScan | undefined;
}

/** As `scanTree`, but it gives the last run's tree if the file system still answers all that that scan asked. */
export async function scanOrReuse(options: ScanOptions): Promise<ScannedTree> {
  const { cache, location, prefix, namesAbove, isPackage, tracked, skipped, signal } = options;
  const subject = `tree ${location}`;
  if (!cache || !isWorthKeeping(options)) {
    cache?.forget(subject);
    return scanTree(options);
  }
  const key = digestOf(JSON.stringify([prefix, namesAbove, isPackage, [...skipped], digestOf(tracked.listing)]));
  const last = cache.read<Memo>(subject);
  const reused = await reuse(last?.scan, key, new Observations(options, cache), options);
  if (reused) return reused;

  const observations = last?.isQuiet ? new Observations(options, cache) : undefined;
  const { tree, scan } = observations ? await record(key, observations, options) : { tree: await scanTree(options) };
  if (signal.aborted) return tree;
  const bytes = sum(foldersUnder(tree.root), ({ files }) => sum(files, (file) => file.bytes));
  const isQuiet = !last || (!observations && !last.scan && last.bytes === bytes);
  cache.write(subject, { bytes, isQuiet, scan } satisfies Memo);
  return tree;
}

async function record(
  key: string,
  observations: Observations,
  options: ScanOptions,
): Promise<{ tree: ScannedTree; scan?: KeptScan }> {
  let progress: ScanProgress | undefined;
  const tree = await scanTree({
    ...options,
    files: observations.watchedFiles(),
    onSparedRead: (path) => observations.noteRead(path),
    onProgress: (latest) => {
      progress = latest;
      options.onProgress(latest);
    },
  });
  const pages = tree.isComplete && tree.root.fileCount <= TRACKED_FILES.most ? observations.recorded() : undefined;
  const { root, withheld, ...rest } = tree;
  return { tree, scan: pages && { key, pages, packed: pack(tree, observations), rest, progress } };
}

function isWorthKeeping({ tracked: { listing }, onlyFile, knowledge = BUILT_IN }: ScanOptions): boolean {
  let count = 0;
  for (let at = listing.indexOf('\0'); at >= 0 && count <= TRACKED_FILES.most; at = listing.indexOf('\0', at + 1))
    count++;
  // Other packs may hold functions, which cannot be compared between runs.
  const [packs, builtIn] = [Object.values(knowledge), Object.values(BUILT_IN)];
  const isBuiltIn = packs.length === builtIn.length && packs.every((pack, at) => pack === builtIn[at]);
  return isBuiltIn && !onlyFile && count >= TRACKED_FILES.least && count <= TRACKED_FILES.most;
}

async function reuse(
  kept: KeptScan | undefined,
  key: string,
  observations: Observations,
  options: ScanOptions,
): Promise<ScannedTree | undefined> {
  if (kept?.key !== key || !(await observations.stillHold(kept.pages, options.signal))) return undefined;
  if (kept.progress) options.onProgress(kept.progress);
  const findings = Object.assign(new Findings(), kept.rest.findings);
  return { ...kept.rest, findings, ...unpack(kept.packed, observations, options) };
}

function namesIn({ listings }: Observations, location: string, root: Folder, folder: Folder): string[] {
  return listings.get(location + folder.path.slice(root.path.length))?.split('/') ?? [];
}

function pack({ root, location, withheld }: ScannedTree, observations: Observations): PackedTree {
  const numbers: number[] = [];
  const traits: PackedTree['traits'] = [];
  const known = new Map<unknown, Map<string, number>>();
  const numberOf = (group: unknown, key: string, value: FileTraits | FolderTraits): number =>
    cached(
      cached(known, group, () => new Map()),
      key,
      () => traits.push(value) - 1,
    );
  const ranks = new Map(withheld.map((path, rank) => [path, rank]));
  for (const folder of foldersUnder(root)) {
    const { zone, ownZone, setAside, wasEntered, fileCount, files, folders } = folder;
    const names = namesIn(observations, location, root, folder);
    const key = `${zone} ${ownZone} ${setAside} ${wasEntered} ${fileCount}`;
    const hidden = ranks.size > 0 ? names.filter((name) => ranks.has(folder.path + name)) : [];
    numbers.push(numberOf('folder', key, { zone, ownZone, setAside, wasEntered, fileCount }));
    numbers.push(files.length, folders.length, hidden.length);
    const places = new Map(names.map((name, place) => [name, place]));
    const placeOf = (name: string): number => places.get(name) as number;
    for (const { name, isSecret, zone, language, suite, bytes } of files)
      numbers.push(
        placeOf(name),
        numberOf(suite, `${isSecret} ${zone} ${language}`, { isSecret, zone, language, suite }),
        bytes,
      );
    for (const { name } of folders) numbers.push(placeOf(name));
    for (const name of hidden) numbers.push(placeOf(name), ranks.get(folder.path + name) as number);
  }
  return { numbers: Float64Array.from(numbers), traits };
}

function unpack(
  { numbers, traits }: PackedTree,
  observations: Observations,
  { location, prefix }: ScanOptions,
): Pick<ScannedTree, 'root' | 'withheld'> {
  let at = 0;
  // Truncating lets V8 store them as integers.
  const next = (): number => Math.trunc(numbers[at++] as number);
  const root = newFolder('', prefix);
  const withheld: string[] = [];
  const queue = [root];
  for (const folder of queue) {
    Object.assign(folder, traits[next()]);
    const names = namesIn(observations, location, root, folder);
    const nextName = (): string => names[next()] as string;
    const [files, folders, hidden] = [next(), next(), next()];
    folder.files = Array.from({ length: files }, () => {
      const name = nextName();
      const { isSecret, zone, language, suite } = traits[next()] as FileTraits;
      return { name, folder, extension: extensionOf(name), isSecret, zone, language, suite, bytes: next() };
    });
    for (let count = 0; count < folders; count++) {
      const name = nextName();
      const child = newFolder(name, `${folder.path}${name}/`, folder);
      folder.folders.push(child);
      queue.push(child);
    }
    for (let count = 0; count < hidden; count++) {
      const name = nextName();
      withheld[next()] = folder.path + name;
    }
  }
  return { root, withheld };
}
