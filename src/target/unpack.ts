import { dirname, join } from 'node:path';
import { type ArchiveEntry, fileBytes, programBytes, tarEntries, zipEntries } from '../system/archives.ts';
import { causeOf, errorCode, UserError } from '../system/errors.ts';
import { attempt, type Files } from '../system/files.ts';
import type { System } from '../system/system.ts';
import { present } from '../text/lists.ts';
import { counted, grouped } from '../text/wording.ts';
import { dropStrayLinks, type FetchControls, type FetchStamp } from './fetch-cache.ts';
import type { ArchiveFormat } from './origin.ts';

export const ARCHIVE_LIMITS = { entries: 500_000, bytes: 8 * 2 ** 30, expansion: 1000 };
/** Below this, no archive is refused for how well it was compressed. */
const HARMLESS_BYTES = 256 * 2 ** 20;

const PROGRAMS = { xz: 'xz', zstd: 'zstd', bzip2: 'bzip2', deb: 'dpkg-deb' } as const;
/** What macOS adds, and what would send git to a repository elsewhere. */
const LEFT_OUT = /^__MACOSX(\/|$)|(^|\/)(\._[^/]*|\.git(\/(commondir|objects\/info\/alternates))?)$/i;

interface Archive {
  path: string;
  format: ArchiveFormat;
  /** What a message calls it. */
  label: string;
}

function checkCount(entries: number): void {
  if (entries > ARCHIVE_LIMITS.entries) throw new Error(`it has more than ${grouped(ARCHIVE_LIMITS.entries)} entries`);
}

async function* entriesOf({ programs }: System, { path, format, label }: Archive): AsyncGenerator<ArchiveEntry> {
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
  entries = 0;
  strays = 0;
  private bytes = 0;
  private readonly folders = new Set<string>();

  constructor(
    private readonly files: Files,
    private readonly root: string,
    private readonly mostBytes: number,
  ) {}

  async add(entry: ArchiveEntry): Promise<void> {
    const { files, root } = this;
    checkCount(++this.entries);
    const place = placeOf(entry.name);
    const original = entry.type === 'hard-link' ? placeOf(entry.link ?? '..') : '';
    const stats = original ? files.statLink(join(root, original)) : undefined;
    this.bytes += stats?.size ?? entry.size;
    if (this.bytes > this.mostBytes) throw new Error(`it unpacks to more than ${grouped(this.mostBytes / 2 ** 20)} MB`);
    if (place === undefined || (entry.type === 'hard-link' && !stats?.isFile())) return void this.strays++;
    if (place === '' || place === original || entry.type === 'other') return;
    const path = join(root, place);
    if (entry.type === 'folder') return /^__MACOSX/.test(place) ? undefined : this.makeFolder(path);
    if (LEFT_OUT.test(place)) return;
    this.makeFolder(dirname(path));
    if (entry.type === 'link') return void this.links.set(path, entry.link ?? '');
    if (!original) return files.writeFrom(path, await entry.read(), entry.isExecutable ? 0o755 : 0o644);
    files.remove(path);
    files.clone(join(root, original), path);
  }

  private makeFolder(path: string): void {
    if (!this.folders.has(path)) this.files.makeFolder(path);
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
  try {
    files.makeFolder(whole);
    for await (const entry of entriesOf(system, archive)) {
      signal?.throwIfAborted();
      await unpacking.add(entry);
      showProgress?.(`Unpacking ${archive.label}: ${counted(unpacking.entries, 'entry', 'entries')}`);
    }
    // Every folder is there by now, so a link that stands where one does is not made.
    const links = [...unpacking.links].filter(([path, text]) => attempt(() => files.makeLink(path, text) ?? true));
    const [only, ...others] = files.list(whole);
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
      isPackage: top === 'package' || /\.(whl|nupkg|vsix|crate|deb)$/i.test(archive.path),
      notices: present([
        strays > 0 &&
          `Left out of ${archive.label}: ${counted(strays, 'entry or link', 'entries or links')} that would lead outside it.`,
      ]),
    };
  } catch (error) {
    if (error instanceof UserError || signal?.aborted) throw error;
    const isTheDisks = /^E(NOSPC|DQUOT|ACCES|ROFS)$/.test(errorCode(error) ?? '');
    const advice = isTheDisks
      ? 'Mend that, and try again'
      : 'If it is broken, get it again; otherwise unpack it yourself and give the folder';
    throw new UserError(`Cannot unpack ${archive.label}: ${causeOf(error).replace(/\.$/, '')}. ${advice}.`);
  }
}
