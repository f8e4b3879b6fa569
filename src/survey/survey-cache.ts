import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { cacheFolder } from '../system/cache-folder.ts';
import { attempt, realPathOf, type Stats } from '../system/files.ts';
import type { System } from '../system/system.ts';

const MOST_ENTRIES = 100;
const LARGEST_ENTRY = 32 * 2 ** 20;
const DIGEST_LENGTH = 24;
/** The coarsest file system counts in steps of two seconds. */
const TICK_MILLISECONDS = 2500;

export function digestOf(content: string | Buffer): string {
  return createHash('sha256').update(content).digest('hex').slice(0, DIGEST_LENGTH);
}

/** What earlier surveys of one target learnt. Nothing here throws: any failure is a miss. */
export class SurveyCache {
  private readonly folder: string;
  private readonly prefix: string;

  /**
   * `terms` are the decisions that limit the survey. What was kept under other terms, or by another build, is deleted,
   * since it may tell of something that is now off-limits.
   */
  static open(system: System, target: string, terms: unknown): SurveyCache | undefined {
    return system.build === undefined ? undefined : new SurveyCache(system, target, terms);
  }

  private constructor(
    private readonly system: System,
    target: string,
    terms: unknown,
  ) {
    const owner = digestOf(target);
    this.folder = join(cacheFolder(system), 'surveys');
    this.prefix = `${owner}-${digestOf(JSON.stringify([system.build, process.version, terms]))}-`;
    for (const name of this.names()) if (name.startsWith(owner) && !name.startsWith(this.prefix)) this.remove(name);
  }

  read<Value>(subject: string): Value | undefined {
    const path = join(this.folder, this.nameOf(subject));
    const stats = this.system.files.stat(path);
    // Another user's entry could put any command into the inventory.
    if (!stats || (process.getuid && stats.uid !== process.getuid())) return undefined;
    return attempt(() => {
      const bytes = this.system.files.readWhole(path, LARGEST_ENTRY);
      const body = bytes?.subarray(DIGEST_LENGTH);
      return body && bytes?.toString('latin1', 0, DIGEST_LENGTH) === digestOf(body) ? deserialize(body) : undefined;
    });
  }

  /** An entry that is only half written fails its checksum, so no draft is needed. */
  write(subject: string, value: unknown): void {
    const { files } = this.system;
    this.forget(subject);
    // Node never returns from making a folder there.
    if (realPathOf(files, this.folder).startsWith('/proc/')) return;
    attempt(() => {
      const body = serialize(value);
      files.makeFolder(this.folder);
      files.create(join(this.folder, this.nameOf(subject)), Buffer.concat([Buffer.from(digestOf(body)), body]), 0o600);
    });
    const entries = this.names().map((name) => ({ name, time: files.stat(join(this.folder, name))?.mtimeMs ?? 0 }));
    for (const { name } of entries.sort((a, b) => b.time - a.time).slice(MOST_ENTRIES)) this.remove(name);
  }

  forget(subject: string): void {
    this.remove(this.nameOf(subject));
  }

  now(): number {
    return this.system.now().getTime();
  }

  /** Undefined for a file that changed so shortly before `readAt` that a later change could have the same times. */
  stampOf(path: string, readAt: number): string | undefined {
    return this.stampFrom(this.system.files.stat(path), readAt);
  }

  stampFrom(stats: Stats | undefined, readAt: number): string | undefined {
    if (!stats || Math.max(stats.mtimeMs, stats.ctimeMs) > readAt - TICK_MILLISECONDS) return undefined;
    return [stats.size, stats.mtimeMs, stats.ctimeMs, stats.ino].join();
  }

  private nameOf(subject: string): string {
    return this.prefix + digestOf(subject);
  }

  private names(): string[] {
    return attempt(() => this.system.files.list(this.folder))?.map(({ name }) => name) ?? [];
  }

  private remove(name: string): void {
    attempt(() => this.system.files.remove(join(this.folder, name)));
  }
}
