import { basename, join, relative, sep } from 'node:path';
import { type Guard, isInside } from '../../file-index/guard.ts';
import { WALK_LIMITS } from '../../file-index/walk.ts';
import { causeOf } from '../../system/errors.ts';
import type { Entry, Files } from '../../system/files.ts';
import { type GlobEntry, glob } from '../../system/glob.ts';
import { cached } from '../../text/cached.ts';
import { countLines, decodeText, isGarbled, REPLACEMENT_CHARACTER } from '../../text/decode.ts';
import { parseJson, parseToml } from '../../text/formats.ts';
import { sortedBy, words } from '../../text/lists.ts';
import { isRecord } from '../../text/loose-data.ts';
import { isKernelFolder } from '../../text/paths.ts';
import type { Catalog } from './artifact.ts';

const NEVER_ENTERED = new Set(words('node_modules .git __pycache__ .next .venv'));
/** Skipped too, but a skill or a family of commands may well have such a name. */
const OUTPUT_FOLDERS = new Set(words('target dist build vendor'));
const LARGEST_TEXT = 4 * 2 ** 20;
/** Claude Code's state file grows with every project. */
const LARGEST_JSON = 64 * 2 ** 20;

const NOT_UTF8 = 'It is not UTF-8, so some of its characters were misread. Save it as UTF-8.';

interface Document<Content> {
  content: Content;
  lines: number;
  /** Why the content is missing, and what to do. */
  problem?: string;
}

export interface SearchOptions {
  /** Skip a folder such as `build` even where it would be an artifact's name. */
  skipsOutput?: boolean;
  /** Follow no link to a folder. */
  staysInTree?: boolean;
  /** Absolute paths of folders to leave out. */
  except?: string[];
}

function unreadBecause(cause: string): string {
  return `It could not be read: ${cause}. Mend or remove it.`;
}

/** Every look that the catalog takes at the disk. It keeps to the boundary, never throws, and notes what it missed. */
export class ArtifactFinder {
  private readonly files: Files;
  private readonly project: string;
  private readonly noted: Catalog['unknown'] = [];
  /** The files that are not UTF-8, and how much of each is misread. */
  private readonly garbled = new Map<string, 'some' | 'all'>();
  private readonly parsed = new Map<string, Document<unknown>>();
  private readonly isConfined: boolean;

  /** With a `folder`, paths are shown from there, and no link may lead out of it. */
  constructor(
    readonly guard: Guard,
    folder?: string,
  ) {
    this.files = guard.files;
    this.project = folder ?? guard.project;
    this.isConfined = folder !== undefined;
  }

  get unknown(): Catalog['unknown'] {
    for (const [path, cause] of this.guard.refused) this.note(path, unreadBecause(cause));
    return this.noted;
  }

  shown(path: string): string {
    return (isInside(path, this.project) ? relative(this.project, path) || '.' : path).replaceAll(sep, '/');
  }

  note(path: string, reason: string): void {
    const subject = this.shown(path);
    if (!this.noted.some((known) => known.subject === subject && known.reason === reason))
      this.noted.push({ subject, reason });
  }

  real(path: string): string {
    return this.guard.real(path);
  }

  hides(path: string): boolean {
    const isOutside = (it: string): boolean => !isInside(it, this.project) && !isInside(it, this.real(this.project));
    return (this.isConfined && [path, this.real(path)].some(isOutside)) || this.guard.hides(path);
  }

  isFolder(path: string): boolean {
    return this.files.stat(path)?.isDirectory() === true && !this.hides(path);
  }

  /** Whether something is there, readable or not. */
  has(path: string): boolean {
    if (this.files.stat(path)) return !this.hides(path);
    this.noteBrokenLink(path);
    return false;
  }

  /** The absolute paths that match, in a fixed order. */
  find(root: string, pattern: string, search: SearchOptions = {}): string[] {
    const segments = pattern.split('/');
    const firstWild = segments.findIndex((segment) => segment.includes('*'));
    if (firstWild === -1) return this.has(join(root, pattern)) ? [join(root, pattern)] : [];
    return this.findAll(join(root, ...segments.slice(0, firstWild)), [segments.slice(firstWild).join('/')], search);
  }

  findAll(base: string, patterns: string[], { skipsOutput, staysInTree, except }: SearchOptions): string[] {
    if (!this.has(base) || !this.isFolder(base)) return [];
    const followed = new Set<string>();
    const namesArtifacts = (folder: string): boolean => basename(folder) === 'skills' || patterns.includes('**/*.md');
    const enters = (folder: string, name: string): boolean =>
      !NEVER_ENTERED.has(name) &&
      !(OUTPUT_FOLDERS.has(name) && (skipsOutput || !namesArtifacts(folder))) &&
      !except?.includes(join(folder, name)) &&
      !this.hides(join(folder, name));
    const follows = (folder: string, link: string): boolean => {
      const target = this.real(link);
      if (followed.has(target) || isKernelFolder(target) || isInside(this.real(folder), target)) return false;
      followed.add(target);
      return true;
    };
    const list = (folder: string): GlobEntry[] =>
      this.list(folder, base).flatMap((entry): GlobEntry | [] => {
        const { name } = entry;
        if (entry.isFile()) return name.startsWith('._') ? [] : { name, isFolder: false };
        if (entry.isDirectory()) return enters(folder, name) ? { name, isFolder: true } : [];
        const path = join(folder, name);
        const stats = this.files.stat(path);
        if (!stats && !staysInTree) this.noteBrokenLink(path);
        if (!stats?.isDirectory()) return { name, isFolder: false };
        return !staysInTree && enters(folder, name) && follows(folder, path) ? { name, isFolder: true } : [];
      });
    const found = glob(base, patterns, list).map((path) => join(base, path));
    return found.filter((path) => this.has(path)).sort();
  }

  text(path: string, most = LARGEST_TEXT): Document<string> {
    try {
      const bytes = (!this.hides(path) && this.guard.whole(path, most)) || Buffer.alloc(0);
      if (isGarbled(bytes)) this.garbled.set(path, bytes.includes(0) ? 'all' : 'some');
      const content = decodeText(bytes);
      return { content, lines: countLines(content) };
    } catch (error) {
      const problem = unreadBecause(causeOf(error));
      this.note(path, problem);
      return { content: '', lines: 0, problem };
    }
  }

  /** Notes and returns a warning if the file is not UTF-8, and that spoilt the `text` that was taken from it. */
  encodingWarning(path: string, text: string): string | undefined {
    const extent = this.garbled.get(path);
    if (!extent || (extent === 'some' && !text.includes(REPLACEMENT_CHARACTER))) return undefined;
    this.note(path, NOT_UTF8);
    return NOT_UTF8;
  }

  /** JSON, or TOML by its extension. A file that is missing or empty has no content and no problem. */
  json(path: string): Document<unknown> {
    return cached(this.parsed, path, () => this.parse(path));
  }

  private parse(path: string): Document<unknown> {
    if (!this.has(path)) return { content: undefined, lines: 0 };
    const document = this.text(path, LARGEST_JSON);
    if (document.content.trim() === '') return { ...document, content: undefined };
    this.encodingWarning(path, document.content);
    try {
      const content = (path.endsWith('.toml') ? parseToml : parseJson)(document.content);
      if (!isRecord(content)) throw new Error('not a JSON object');
      return { content, lines: document.lines };
    } catch (error) {
      const problem = `It is ${causeOf(error).replace(/^it is /, '')}. Mend it, or nothing that it declares is loaded.`;
      this.note(path, problem);
      return { content: undefined, lines: document.lines, problem };
    }
  }

  private list(folder: string, base: string): Entry[] {
    try {
      if (isKernelFolder(folder)) throw new Error('it belongs to the operating system');
      if (folder.slice(base.length).split(/[\\/]/).length > WALK_LIMITS.depth + 1)
        throw new Error(`it is more than ${WALK_LIMITS.depth} folders deep`);
      return sortedBy(this.files.list(folder), ({ name }) => name);
    } catch (error) {
      this.note(folder, `The folder could not be read: ${causeOf(error)}.`);
      return [];
    }
  }

  private noteBrokenLink(path: string): void {
    // An editor's lock file is a link to nothing.
    if (basename(path).startsWith('.#') || this.files.linkTarget(path) === undefined || this.hides(path)) return;
    this.note(path, 'It is a link that leads nowhere. Point it at its target again, or remove it.');
  }
}
