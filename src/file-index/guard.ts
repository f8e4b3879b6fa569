import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import type { Files } from '../system/files.ts';
import { cached } from '../text/cached.ts';
import type { GitRules } from './git-rules.ts';
import { inheritedRules, readRuleFile } from './repository.ts';
import { looksSecret } from './secrets.ts';
import { withoutOffLimits } from './without-off-limits.ts';

const MOST_HOPS = 40;

export function isInside(path: string, folder: string): boolean {
  const way = relative(folder, path);
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/**
 * The one way to the bytes of a file that is asked for by its path, where the `Reader` serves what the walk found. Such
 * a path may be a link, so what is off-limits or looks like a secret is refused wherever the path leads.
 */
export class Guard {
  /** The reasons, by absolute path. A path that is itself off-limits is left out, as even its name is not to be shown. */
  readonly refused = new Map<string, string>();
  private readonly realPaths = new Map<string, string>();
  private readonly barred = new Map<string, boolean>();
  private readonly gitRules = new Map<string, GitRules>();

  constructor(
    readonly files: Files,
    readonly project: string,
    private readonly isOffLimits?: (absolutePath: string) => boolean,
  ) {}

  real(path: string): string {
    const real = this.realPaths.get(path) ?? this.files.realPath(path) ?? path;
    this.realPaths.set(path, real);
    return real;
  }

  /** Whether the path, or what it leads to, is off-limits. */
  hides(path: string): boolean {
    if (!this.isOffLimits) return false;
    if (this.isBarred(path)) return true;
    if (!this.isBarred(this.real(path))) return false;
    // The link is named, and nothing behind it.
    const parent = dirname(path);
    const isBehindLink = parent !== this.project && isInside(parent, this.project) && this.hides(parent);
    if (!isBehindLink && this.files.linkTarget(path))
      this.refused.set(path, 'it leads to something that is off-limits');
    return true;
  }

  /** Undefined when the file does not exist. Throws when it is refused, or larger than `most`. */
  whole(path: string, most: number): Buffer | undefined {
    this.admit(path);
    return this.files.readWhole(path, most);
  }

  /** Throws when the file is refused, or is no regular file. */
  head(path: string, most: number): Buffer {
    if (!this.files.stat(path)?.isFile()) throw new Error('it is not a regular file');
    this.admit(path);
    return this.files.read(path, most).bytes;
  }

  private admit(path: string): void {
    if (this.hides(path)) throw new Error(this.refused.get(path) ?? 'it is off-limits');
    const secret = this.hopsOf(path).find((hop) => this.isSecret(hop));
    if (!secret && !this.isEncrypted(this.real(path))) return;
    const reason = secret
      ? `${secret === path ? 'it is' : 'it leads to a file that is'} named like a secret`
      : 'the repository encrypts it';
    this.refused.set(path, reason);
    throw new Error(reason);
  }

  /** A `.env` on the way may itself be a link, to a file whose name gives nothing away. */
  private hopsOf(path: string): string[] {
    const hops = [path];
    for (let hop = path; hop !== this.real(path) && hops.length < MOST_HOPS; hops.push(hop)) {
      const target = this.files.linkTarget(hop);
      hop = target ? resolve(this.real(dirname(hop)), target) : this.real(path);
    }
    return hops;
  }

  private isSecret(path: string): boolean {
    // A project may well be called `secrets`, or lie in such a folder.
    const top = [this.project, this.real(this.project)].find((folder) => isInside(path, folder));
    const ways = top ? [relative(top, path)] : [relative(this.project, path), relative(dirname(dirname(path)), path)];
    return ways.some((way) => looksSecret(way.replaceAll(sep, '/')));
  }

  private isEncrypted(real: string): boolean {
    const project = this.real(this.project);
    const files = withoutOffLimits(this.files, this.isOffLimits);
    const rulesIn = (folder: string): GitRules =>
      cached(this.gitRules, folder, () =>
        (folder === project
          ? inheritedRules(files, folder, () => false)
          : rulesIn(dirname(folder)).into(basename(folder))
        ).withAttributes(readRuleFile(files, join(folder, '.gitattributes'))),
      );
    return isInside(dirname(real), project) && rulesIn(dirname(real)).encrypts(basename(real));
  }

  /** Whether the path, or a folder between it and the project, is off-limits. */
  private isBarred(path: string): boolean {
    let isBarred = this.barred.get(path);
    if (isBarred === undefined) {
      const parent = dirname(path);
      const isTop = parent === path || isInside(this.project, parent) || isInside(this.real(this.project), parent);
      isBarred = this.isOffLimits?.(path) === true || (!isTop && this.isBarred(parent));
      this.barred.set(path, isBarred);
    }
    return isBarred;
  }
}
