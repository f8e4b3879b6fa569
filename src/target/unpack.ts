import { dirname, join } from 'node:path';
import { type ArchiveEntry, fileBytes, programBytes, tarEntries, zipEntries } from '../system/archives.ts';
import { causeOf, errorCode, UserError } from '../system/errors.ts';
import { attempt, type Files } from '../system/files.ts';
import type { System } from '../system/system.ts';
import { present } from '../text/lists.ts';
import { counted, grouped, shortList } from '../text/wording.ts';
import { formatInBytes } from './archive-bytes.ts';
import { dropStrayLinks, type FetchControls, type FetchStamp } from './fetch-cache.ts';
import { archiveFormat } from './origin.ts';

export const ARCHIVE_LIMITS = { entries: 500_000, bytes: 8 * 2 ** 30, expansion: 1000, depth: 200 };
/** Below this, no archive is refused for how well it was compressed. */
const HARMLESS_BYTES = 256 * 2 ** 20;
/** What a folder takes on most disks. */
const FOLDER_BYTES = 4096;

const PROGRAMS = { xz: 'xz', zstd: 'zstd', bzip2: 'bzip2', deb: 'dpkg-deb' } as const;
/** What macOS adds, and what would send git to a repository elsewhere. */
const LEFT_OUT = /^__MACOSX(\/|$)|(^|\/)(\._[^/]*|\.git(\/(commondir|objects\/info\/alternates))?)$/i;
/** What file managers and old tars leave beside the one top folder. */
const LITTER =
  /^(\.DS_Store|\.localized|\.directory|\.Trash(es|-\d+)|\.fseventsd|\.Spotlight-V100|(eh)?thumbs\.db|desktop\.ini|pax_global_header)$/i;

interface Archive {
  path: string;
  /** What its maker called it, if the path does not say. */
  name?: string;
  /** What a message calls it. */
  label: string;
}

function checkCount(entries: number): void {
  if (entries > ARCHIVE_LIMITS.entries) throw new Error(`it has more than ${grouped(ARCHIVE_LIMITS.entries)} entries`);
}

async function* entriesOf(
  { files, programs }: System,
  { path, name = path, label }: Archive,
): AsyncGenerator<ArchiveEntry> {
  // The oldest tars have no signature, and a zip may follow a program that unpacks it.
  const format = formatInBytes(files, path) ?? (archiveFormat(name) === 'zip' ? 'zip' : 'tar');
  if (format === 'zip') return yield* zipEntries(path, checkCount);
  if (format === 'tar' || format === 'gzip') return yield* tarEntries(fileBytes(path, format === 'gzip'));
  const program = PROGRAMS[format];
  if (!programs.isInstalled(program))
    throw new UserError(
      `Unpacking ${label} takes ${program}, which is not installed. Install it, or unpack the archive and give the folder.`,
    );
  const printed = (flag: string): AsyncGenerator<ArchiveEntry> =>
    tarEntries(programBytes(programs, program, [flag, path]));
  if (format !== 'deb') return yield* printed('-dc');
  for await (const entry of printed('--ctrl-tarfile')) yield { ...entry, name: `DEBIAN/${entry.name}` };
  yield* printed('--fsys-tarfile');
}

/** Undefined for a name that leads outside. */
function placeOf(name: string): string | undefined {
  const parts = name.split(/[/\\]/).filter((part) => part !== '' && part !== '.');
  return parts.includes('..') || /^[a-z]:$/i.test(parts[0] ?? '') ? undefined : parts.join('/');
}

/** Links wait until every file is written, so that nothing is ever written through one. */
class Unpacking {
  readonly links = new Map<string, string>();
  /** Places that a later entry took over. */
  readonly clashes = new Set<string>();
  readonly sparse: string[] = [];
  entries = 0;
  strays = 0;
  private bytes = 0;
  private unlistedFolders = 0;
  private readonly folders = new Set<string>();

  constructor(
    private readonly files: Files,
    private readonly root: string,
    private readonly mostBytes: number,
  ) {}

  async add(entry: ArchiveEntry): Promise<void> {
    const { files, root } = this;
    this.entries++;
    const place = placeOf(entry.name);
    const original = entry.type === 'hard-link' ? placeOf(entry.link ?? '..') : '';
    const stats = original ? files.statLink(join(root, original)) : undefined;
    this.spend(stats?.size ?? entry.size);
    if (place === undefined || (entry.type === 'hard-link' && !stats?.isFile())) return void this.strays++;
    if (place === '' || place === original || entry.type === 'other') return;
    if (place.split('/').length > ARCHIVE_LIMITS.depth)
      throw new Error(`its folders are more than ${ARCHIVE_LIMITS.depth} deep`);
    const path = join(root, place);
    if (entry.type === 'folder') return /^__MACOSX/.test(place) ? undefined : this.makeFolder(path, true);
    if (LEFT_OUT.test(place)) return;
    if (entry.type === 'sparse') return void this.sparse.push(place);
    this.makeFolder(dirname(path));
    // The disk is asked, as it may take names that differ in case or accents for one.
    if (this.links.delete(path) || files.statLink(path)?.isFile()) {
      this.clashes.add(place);
      files.remove(path);
    }
    if (entry.type === 'link') return void this.links.set(path, entry.link ?? '');
    if (!original) return files.writeFrom(path, await entry.read(), entry.isExecutable ? 0o755 : 0o644);
    files.clone(join(root, original), path);
  }

  private spend(bytes: number): void {
    checkCount(this.entries + this.unlistedFolders);
    this.bytes += bytes;
    if (this.bytes > this.mostBytes) throw new Error(`it unpacks to more than ${grouped(this.mostBytes / 2 ** 20)} MB`);
  }

  private makeFolder(path: string, isListed = false): void {
    if (path === this.root || this.folders.has(path)) return;
    this.makeFolder(dirname(path));
    if (!isListed) this.unlistedFolders++;
    this.spend(FOLDER_BYTES);
    this.files.makeFolder(path);
    this.folders.add(path);
  }
}

/** Unpacks into a scratch folder. The root is the archive's one top folder, if that is all that it holds. */
export async function unpack(
  system: System,
  archive: Archive,
  scratch: string,
  { signal, showProgress }: FetchControls,
): Promise<{ root: string } & Pick<FetchStamp, 'isPackage' | 'notices'>> {
  const { files } = system;
  const { bytes, expansion } = ARCHIVE_LIMITS;
  const whole = join(scratch, 'unpacked');
  const mostBytes = Math.min(bytes, Math.max(HARMLESS_BYTES, (files.stat(archive.path)?.size ?? 0) * expansion));
  const unpacking = new Unpacking(files, whole, mostBytes);
  let where = '';
  try {
    files.makeFolder(whole);
    for await (const entry of entriesOf(system, archive)) {
      signal?.throwIfAborted();
      const named = JSON.stringify(entry.name.length > 120 ? `${entry.name.slice(0, 120)}…` : entry.name);
      where = `, at ${named}`;
      await unpacking.add(entry);
      where = `, after ${named}`;
      showProgress?.(`Unpacking ${archive.label}: ${counted(unpacking.entries, 'entry', 'entries')}`);
    }
    where = '';
    // Every folder is there by now, so a link that stands where one does is not made.
    const links = [...unpacking.links].filter(([path, text]) => attempt(() => files.makeLink(path, text) ?? true));
    const [only, ...others] = files.list(whole).filter(({ name }) => !LITTER.test(name));
    if (!only) throw new Error('it holds no files');
    const top = others.length === 0 && only.isDirectory() ? only.name : '';
    const root = join(whole, top);
    const dropped = dropStrayLinks(
      files,
      root,
      links.map(([path]) => path),
    );
    const strays = unpacking.strays + unpacking.links.size - links.length + dropped;
    return {
      root,
      isPackage: top === 'package' || /\.(whl|nupkg|vsix|crate|deb)$/i.test(files.realPath(archive.path) ?? ''),
      notices: present([
        strays > 0 &&
          `Left out of ${archive.label}: ${counted(strays, 'entry or link', 'entries or links')} that would lead outside it.`,
        unpacking.sparse.length > 0 &&
          `Left out of ${archive.label}, as sparse files are not read: ${shortList(unpacking.sparse, 10)}. To have them, unpack it yourself and give the folder.`,
        unpacking.clashes.size > 0 &&
          `Left out of ${archive.label}: the earlier of the entries that come out as ${shortList([...unpacking.clashes], 10)}.`,
      ]),
    };
  } catch (error) {
    if (error instanceof UserError || signal?.aborted) throw error;
    const isTheDisks = /^E(NOSPC|DQUOT|ACCES|ROFS)$/.test(errorCode(error) ?? '');
    const advice = isTheDisks
      ? 'Mend that, and try again'
      : 'If it is broken, get it again; otherwise unpack it yourself and give the folder';
    throw new UserError(
      `Cannot unpack ${archive.label}: ${causeOf(error)
        .replace(/^Invalid tar header.*/, where ? 'a header is damaged' : 'it is not an archive of a known kind')
        .replace(/\.$/, '')}${where}. ${advice}.`,
    );
  }
}
