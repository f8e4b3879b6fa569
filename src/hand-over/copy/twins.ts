// Knows an off-limits file under another name, from inodes and git's objects. It opens no file that is off-limits.
import { createHash } from 'node:crypto';
import { pathFromGit } from '../../survey/git/changes.ts';
import { attempt, type Files, type Stats } from '../../system/files.ts';
import type { Repositories } from './git-view.ts';
import type { CopySource } from './sources.ts';

/** Below this, files are alike by chance: an empty `__init__.py`, a `.gitignore` of one line. */
const LEAST_TELLING_BYTES = 32;
const CHUNK_BYTES = 2 ** 20;

const inodeOf = ({ dev, ino }: Stats): string => `${dev} ${ino}`;

export class Twins {
  /** The off-limits blobs, by size. */
  private readonly blobs = new Map<number, Set<string>>();
  /** The blob that git has for each open path. It may differ from the file in its line endings. */
  private readonly staged = new Map<string, string>();
  private readonly telling = new Set<string>();
  private inodes: Set<string> | undefined;

  /** `withheld` is what is off-limits or secret, and is complete before the first question. */
  constructor(
    private readonly files: Files,
    private readonly withheld: readonly CopySource[],
  ) {}

  get hasAny(): boolean {
    return this.withheld.length + this.blobs.size > 0;
  }

  /** Learns the blobs that the index and the last commit have at off-limits paths beneath a folder. */
  async learn(git: Repositories, { location, path }: CopySource, closes: (path: string) => boolean): Promise<void> {
    const index = await git.ask(location, 'index', ['ls-files', '--stage', '-z']);
    const head = await git.ask(location, 'history', ['ls-tree', '-r', '-z', 'HEAD']);
    const closed = new Set<string>();
    for (const [, id = '', name = ''] of (head + index).matchAll(/(\w{40,})(?: \d)?\t([^\0]*)\0/g)) {
      const file = path + pathFromGit(name);
      if (closes(file)) closed.add(id);
      else this.staged.set(file, id);
    }
    if (closed.size === 0) return;
    const sizes = await git.ask(location, 'history', ['cat-file', '--batch-check'], [...closed]);
    for (const [, id = '', digits] of sizes.matchAll(/^(\w+) blob (\d+)$/gm)) {
      const size = Number(digits);
      if (size < LEAST_TELLING_BYTES) continue;
      this.blobs.set(size, (this.blobs.get(size) ?? new Set<string>()).add(id));
      this.telling.add(id);
    }
  }

  has({ location, path }: Pick<CopySource, 'location' | 'path'>): boolean {
    const stats = attempt(() => this.files.statLink(location));
    if (!stats) return false;
    // First, because to hash a hard link is to open the file itself.
    if (stats.nlink > 1 && this.withheldInodes().has(inodeOf(stats))) return true;
    if (stats.size >= LEAST_TELLING_BYTES && this.telling.has(this.staged.get(path) ?? '')) return true;
    const ids = this.blobs.get(stats.size);
    if (!ids) return false;
    const algorithm = [...ids][0]?.length === 40 ? 'sha1' : 'sha256';
    return ids.has(attempt(() => this.blobId(location, stats.size, algorithm)) ?? '');
  }

  private blobId(location: string, size: number, algorithm: string): string {
    const hash = createHash(algorithm).update(`blob ${size}\0`);
    for (let at = 0; at < size; at += CHUNK_BYTES) hash.update(this.files.read(location, CHUNK_BYTES, at).bytes);
    return hash.digest('hex');
  }

  /** Hard links are rare, so an off-limits folder is listed only once one has been met. */
  private withheldInodes(): Set<string> {
    if (this.inodes) return this.inodes;
    const { files } = this;
    this.inodes = new Set();
    const queue = this.withheld.map(({ location }) => location.replace(/\/$/, ''));
    for (const location of queue) {
      const stats = attempt(() => files.statLink(location));
      if (stats?.isFile() && stats.nlink > 1) this.inodes.add(inodeOf(stats));
      // pnpm links every project's dependencies to one store.
      if (stats?.isDirectory() && !location.endsWith('/node_modules'))
        for (const { name } of attempt(() => files.list(location)) ?? []) queue.push(`${location}/${name}`);
    }
    return this.inodes;
  }
}
