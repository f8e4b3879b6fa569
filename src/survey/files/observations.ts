import { setImmediate } from 'node:timers/promises';
import { deserialize, serialize } from 'node:v8';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import type { WalkOptions } from '../../file-index/walk.ts';
import { attempt, type Entry, type Files, type Stats } from '../../system/files.ts';
import { parentOf } from '../../text/paths.ts';
import { digestOf, type SurveyCache } from '../survey-cache.ts';

const MOST_OBSERVATIONS = 60_000;
const PAGE_LENGTH = 256;

type Kind = 'list' | 'stat' | 'read' | 'realPath' | 'linkTarget';

const sizeOrKind = (stats: Stats | undefined): string =>
  stats?.isFile() ? String(stats.size) : stats ? (stats.isDirectory() ? 'folder' : 'special') : 'none';

/** All that one scan learns from the file system, in order, so that a later run can ask the same again. */
export class Observations {
  /** The names in each folder that was listed, by its location, with slashes between them. */
  readonly listings = new Map<string, string>();
  private readonly pages: Buffer[] = [];
  private page: string[] = [];
  private isSound = true;
  private lastRead = '';
  private readonly startedAt: number;
  private readonly foldersWithSkipped: Set<string>;

  constructor(
    private readonly options: Omit<WalkOptions, 'withoutCatchAll'>,
    private readonly cache: SurveyCache,
  ) {
    this.startedAt = cache.now();
    this.foldersWithSkipped = new Set([...options.skipped].map(parentOf));
  }

  /** Files that note each look. */
  watchedFiles(): Files {
    const { files, isOffLimits } = this.options;
    const watch =
      <Rest extends unknown[], Result>(
        kind: Kind,
        look: (path: string, ...rest: Rest) => Result,
        describe: (result: Result, path: string) => string | undefined,
      ) =>
      (path: string, ...rest: Rest): Result => {
        try {
          const result = look(path, ...rest);
          if (kind !== 'read' && kind !== 'list' && isOffLimits?.(path)) this.isSound = false;
          if (kind === 'read') this.noteRead(path, result !== undefined);
          else if (this.isSound) this.note(kind, path, describe(result, path));
          return result;
        } catch (error) {
          // Reading a folder always fails. Any other failure may be gone next time.
          if (kind === 'read' && files.stat(path)?.isDirectory()) this.noteRead(path, false);
          else this.isSound = false;
          throw error;
        }
      };
    return {
      ...files,
      list: watch('list', files.list, (entries, path) => this.describeListing(entries, path)),
      stat: watch('stat', files.stat, sizeOrKind),
      realPath: watch('realPath', files.realPath, (path) => digestOf(path ?? '')),
      linkTarget: watch('linkTarget', files.linkTarget, (path) => digestOf(path ?? '')),
      read: watch('read', files.read, () => undefined),
      readWhole: watch('read', files.readWhole, () => undefined),
      open: watch('stat', files.open, () => undefined),
      statLink: watch('stat', files.statLink, () => undefined),
    };
  }

  noteRead(path: string, gaveBytes = true): void {
    if (!this.isSound || path === this.lastRead) return;
    this.lastRead = path;
    const answer = this.answer('read', path);
    // Only a regular file has a stamp to vouch for its bytes.
    this.note('read', path, gaveBytes && (answer === 'none' || answer === 'special') ? undefined : answer);
  }

  /** Undefined if any look cannot be trusted or may not be kept. */
  recorded(): Buffer[] | undefined {
    this.turnPage();
    return this.isSound ? this.pages : undefined;
  }

  /** It stops at the first difference, and so looks at nothing that a scan would not. */
  async stillHold(pages: Buffer[], signal: AbortSignal): Promise<boolean> {
    for (const page of pages) {
      const parts = (deserialize(inflateRawSync(page)) as string).split('\0');
      for (let at = 0; at + 2 < parts.length; at += 3)
        if (this.answer(parts[at] as Kind, parts[at + 1] as string) !== parts[at + 2]) return false;
      await setImmediate();
      if (signal.aborted) return false;
    }
    return true;
  }

  private answer(kind: Kind, path: string): string | undefined {
    const { files } = this.options;
    if (kind === 'list') return attempt(() => this.describeListing(files.list(path), path));
    if (kind === 'stat') return sizeOrKind(files.stat(path));
    if (kind !== 'read') return digestOf(files[kind](path) ?? '');
    const stats = files.stat(path);
    return stats?.isFile() ? this.cache.stampFrom(stats, this.startedAt) : sizeOrKind(stats);
  }

  private describeListing(listed: Entry[], folder: string): string {
    const { skipped } = this.options;
    const entries = this.foldersWithSkipped.has(folder)
      ? listed.filter(({ name }) => !skipped.has(folder + name))
      : listed;
    const names = entries.map(({ name }) => name).join('/');
    this.listings.set(folder, names);
    return digestOf(
      `${names}/${entries.map((entry) => (entry.isFile() ? 'f' : entry.isDirectory() ? 'd' : 'o')).join('')}`,
    );
  }

  private note(kind: Kind, path: string, answer: string | undefined): void {
    if (answer === undefined || this.pages.length * PAGE_LENGTH > MOST_OBSERVATIONS) this.isSound = false;
    else if (this.page.push(kind, path, answer) >= 3 * PAGE_LENGTH) this.turnPage();
  }

  // Unlike UTF-8, `serialize` keeps the names that are not valid Unicode.
  private turnPage(): void {
    this.pages.push(deflateRawSync(serialize(this.page.join('\0')), { level: 1 }));
    this.page = [];
  }
}
