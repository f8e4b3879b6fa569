import { basename, posix } from 'node:path';
import { causeOf } from '../system/errors.ts';
import type { Entry, Files } from '../system/files.ts';
import { captures } from '../text/loose-data.ts';
import { isKernelFolder, parentOf } from '../text/paths.ts';
import { grouped } from '../text/wording.ts';
import type { Boundary } from './boundary.ts';
import { GitRules, ignorePatterns, isCatchAll, type TrackedFiles } from './git-rules.ts';
import type { Pattern } from './patterns.ts';
import { findWorkTree, inheritedRules, isBare, linkedGitFolder, readRuleFile } from './repository.ts';
import { type SecretNameTest, secretNameTestFor } from './secrets.ts';
import {
  type AsideReason,
  extensionOf,
  type Folder,
  findNode,
  type IndexedFile,
  isFolder,
  isOwn,
  newFolder,
  type Zone,
} from './tree.ts';
import { type PathTest, withoutOffLimits } from './without-off-limits.ts';
import {
  asideZone,
  closedReason,
  isBuildOutput,
  isVirtualEnvironment,
  ownZone,
  VERSION_CONTROL_FOLDERS,
} from './zones.ts';

export const WALK_LIMITS = { files: 3_000_000, depth: 200, ignoredOutputEntries: 20_000 };

export interface WalkOptions {
  files: Files;
  /** The real, absolute folder to walk, with forward slashes and a closing one. */
  location: string;
  /** What every path in the tree starts with: nothing for the target, and the location for an added folder. */
  prefix: string;
  /** The folders down to `location` whose names can make a file a likely secret. */
  namesAbove?: string;
  /** For a target that is a single file. */
  onlyFile?: string;
  boundary: Pick<Boundary, 'marks'>;
  /** For git's rule files outside the tree. */
  isOffLimits?: PathTest;
  tracked: TrackedFiles;
  /** Absolute paths to pass over: our own output, and folders that another walk covers. */
  skipped: ReadonlySet<string>;
  /** It is what a project publishes: its build output is the product, and no ignore rule applies. */
  isPackage?: boolean;
  /** Disregards rules such as `/*` at and above the root. */
  withoutCatchAll: boolean;
}

interface Visit {
  folder: Folder;
  rules: GitRules;
  depth: number;
  /** An ignored folder is entered for its tracked files, or because it is build output. */
  isIgnored: boolean;
  isOutput: boolean;
}

/** One walk of one folder, shallow folders first. It follows no links and enters nothing that is off-limits. */
export class Walk {
  readonly root: Folder;
  readonly unknown: { path: string; reason: string }[] = [];
  /** Files that were off-limits when the walk began, and so are not in the tree. */
  readonly withheld: string[] = [];
  /** The names of git's rule files that were off-limits, and so have no effect. */
  readonly unreadRules = new Set<string>();
  metCatchAll = false;
  private readonly queue: Visit[] = [];
  private readonly linkNames: string[] = [];
  private readonly submodules = new Set<string>();
  private readonly foldersWithSkipped: Set<string>;
  private readonly isInRepository: boolean;
  private outputBudget = WALK_LIMITS.ignoredOutputEntries;

  constructor(private readonly options: WalkOptions) {
    this.root = newFolder('', options.prefix);
    this.foldersWithSkipped = new Set([...options.skipped].map(parentOf));
    this.isInRepository = findWorkTree(options.files, options.location) !== undefined;
  }

  locationOf(path: string): string {
    return this.options.location + path.slice(this.options.prefix.length);
  }

  /** The links at the root that name a file of the tree. Only the index is asked, so none leads out or past a boundary. */
  rootLinks(): Map<string, IndexedFile> {
    const { files, location, prefix, boundary } = this.options;
    return new Map(
      this.linkNames.flatMap((name) => {
        const target = boundary.marks(prefix, name, false) ? undefined : files.linkTarget(location + name);
        const node = target && !posix.isAbsolute(target) && findNode(this.root, prefix + posix.normalize(target));
        return node && !isFolder(node) && !node.isSecret && isOwn(node.zone) ? [[name, node] as const] : [];
      }),
    );
  }

  /** Yields each folder as soon as its files are listed. */
  *folders(): Generator<Folder> {
    const { location, onlyFile, isOffLimits } = this.options;
    const files = withoutOffLimits(this.options.files, isOffLimits, (path) => this.unreadRules.add(basename(path)));
    const rules = onlyFile
      ? new GitRules()
      : inheritedRules(files, location.replace(/(?<=[^:])\/$/, ''), this.keepsAtRoot);
    this.queue.push({ folder: this.root, rules, depth: 0, isIgnored: false, isOutput: false });
    for (let level = this.queue.splice(0); level.length > 0; level = this.queue.splice(0)) {
      for (const visit of level) {
        if (this.root.fileCount >= WALK_LIMITS.files) {
          this.unknown.push({
            path: this.root.path,
            reason: `the scan stopped at ${grouped(WALK_LIMITS.files)} files; choose a smaller target`,
          });
          return;
        }
        if (this.enter(visit)) yield visit.folder;
      }
    }
  }

  private readonly keepsAtRoot = (pattern: Pattern<boolean>): boolean => {
    if (!isCatchAll(pattern)) return true;
    this.metCatchAll = true;
    return !this.options.withoutCatchAll;
  };

  private enter(visit: Visit): boolean {
    const { folder } = visit;
    const location = this.locationOf(folder.path);
    const isSkipped = ({ name }: Entry): boolean => this.options.skipped.has(location + name);
    const listed = this.list(visit, location);
    const entries = this.foldersWithSkipped.has(location) ? listed?.filter((entry) => !isSkipped(entry)) : listed;
    if (!entries || (folder.parent && !this.assignZone(visit, entries))) return false;
    folder.wasEntered = true;
    const rules = this.readRules(visit, entries);
    if (rules.language) folder.languageMarks = rules.language;
    const subfolders: string[] = [];
    const looksSecret = secretNameTestFor(folder.path.slice(this.options.prefix.length), this.options.namesAbove);
    for (const entry of entries) {
      const { name } = entry;
      if (entry.isFile()) this.addFile(visit, rules, name, looksSecret);
      else if (entry.isDirectory() && !VERSION_CONTROL_FOLDERS.has(name)) subfolders.push(name);
      else if (!folder.parent && !rules.ignored.match(name, false)) this.linkNames.push(name);
    }
    // An array that grew has room to spare, which adds up over a huge tree.
    folder.files = folder.files.slice();
    // After the files, because a folder's meaning can depend on the manifest beside it.
    for (const name of subfolders) this.addFolder(visit, rules, name);
    for (let above: Folder | undefined = folder; above; above = above.parent) above.fileCount += folder.files.length;
    return true;
  }

  private list({ folder, depth, isOutput }: Visit, location: string): Entry[] | undefined {
    const { files, onlyFile } = this.options;
    if (onlyFile) return [{ name: onlyFile, isFile: () => true, isDirectory: () => false }];
    if (!folder.parent && isBare(files, this.options.location)) return [];
    if (isOutput && this.outputBudget <= 0) return this.reportOutputLimit(folder);
    try {
      if (depth < 2 && isKernelFolder(location)) throw new Error('it belongs to the operating system');
      if (depth > WALK_LIMITS.depth) throw new Error(`it is more than ${WALK_LIMITS.depth} folders deep`);
      const entries = files.list(location);
      if (isOutput) this.outputBudget -= entries.length;
      return entries;
    } catch (error) {
      this.unknown.push({ path: folder.path, reason: `not read: ${causeOf(error)}` });
      return undefined;
    }
  }

  private reportOutputLimit(folder: Folder): undefined {
    let top = folder;
    while (!top.setAside && top.parent) top = top.parent;
    if (this.unknown.some(({ path }) => path === top.path)) return;
    const reason = `ignored build output is searched only up to ${grouped(WALK_LIMITS.ignoredOutputEntries)} entries`;
    this.unknown.push({ path: top.path, reason });
  }

  /** False when the folder's contents show that it should not be entered after all. */
  private assignZone(visit: Visit, entries: Entry[]): boolean {
    const { folder } = visit;
    const dotGit = entries.find(({ name }) => name === '.git');
    const isReadable = dotGit?.isFile() && !this.options.boundary.marks(folder.path, '.git', false);
    const gitFolder = isReadable ? linkedGitFolder(this.options.files, this.locationOf(folder.path)) : undefined;
    if (isVirtualEnvironment(entries)) return setAside(folder, 'dependencies', 'ignored');
    if (gitFolder && /[\\/]worktrees[\\/][^\\/]+$/.test(gitFolder)) return setAside(folder, 'worktree', 'ignored');
    folder.ownZone = ownZone(folder, entries);
    if (dotGit) visit.rules = new GitRules();
    if (!isOwn(folder.zone)) return true;
    const aside = this.options.isPackage && isBuildOutput(folder.name) ? undefined : asideZone(folder, entries);
    if ((dotGit && this.isInRepository) || this.submodules.has(folder.path)) setAside(folder, 'submodule', 'vendored');
    // The made-up name asks whether `.gitattributes` claims everything in the folder back.
    else if (aside && visit.rules[aside].match('\0', false) !== false) setAside(folder, aside, aside);
    else folder.zone = folder.ownZone;
    return true;
  }

  private readRules({ folder, rules }: Visit, entries: Entry[]): GitRules {
    let found = rules;
    for (const entry of entries) {
      const { name } = entry;
      if (!name.startsWith('.git') || !entry.isFile()) continue;
      if (this.options.boundary.marks(folder.path, name, false)) {
        this.unreadRules.add(name);
        continue;
      }
      const text = (): string => readRuleFile(this.options.files, this.locationOf(folder.path + name));
      if (name === '.gitignore' && !this.options.isPackage)
        found = found.withIgnored(
          ignorePatterns(text()).filter((pattern) => folder.parent || this.keepsAtRoot(pattern)),
        );
      else if (name === '.gitattributes') found = found.withAttributes(text());
      else if (name === '.gitmodules') {
        for (const path of captures(text(), /^[ \t]*path[ \t]*=[ \t]*"?([^"\n]*[^"\s])/gm))
          this.submodules.add(`${folder.path}${path}/`);
      }
    }
    return found;
  }

  private isTracked(path: string): boolean {
    return this.options.tracked.has(path.slice(this.options.prefix.length));
  }

  private addFile({ folder, isIgnored }: Visit, rules: GitRules, name: string, looksSecret: SecretNameTest): void {
    if (name === '.git') return;
    if (this.options.boundary.marks(folder.path, name, false)) return void this.withheld.push(folder.path + name);
    const extension = extensionOf(name);
    const mayBeHidden = (isIgnored || rules.ignored.mayMatch(name)) && !this.isTracked(folder.path + name);
    const isHidden = mayBeHidden && (isIgnored || rules.ignored.match(name, false));
    const zone = isHidden ? 'ignored' : markedZone(folder, rules, name);
    const isSecret = looksSecret(name, extension) || rules.encrypts(name);
    folder.files.push({ name, folder, extension, isSecret, zone, language: undefined, suite: undefined, bytes: -1 });
  }

  private addFolder(parent: Visit, rules: GitRules, name: string): void {
    const folder = newFolder(name, `${parent.folder.path}${name}/`, parent.folder);
    parent.folder.folders.push(folder);
    if (this.options.boundary.marks(parent.folder.path, name, true)) return;
    const closed = closedReason(folder);
    if (closed) return void setAside(folder, closed, 'ignored');
    const isIgnored = parent.isIgnored || rules.ignored.match(name, true) === true;
    const isHidden = isIgnored && !this.isTracked(folder.path);
    const isOutput = isHidden && (parent.isOutput || isBuildOutput(name));
    if (isHidden) setAside(folder, name === 'vendor' ? 'dependencies' : 'ignored', 'ignored');
    if (!isHidden || isOutput)
      this.queue.push({ folder, rules: rules.into(name), depth: parent.depth + 1, isIgnored, isOutput });
  }
}

function setAside(folder: Folder, reason: AsideReason, zone: Zone): false {
  if (folder.parent && isOwn(folder.parent.zone)) folder.setAside = reason;
  folder.zone = zone;
  return false;
}

function markedZone(folder: Folder, rules: GitRules, name: string): Zone {
  if (rules.generated.match(name, false)) return 'generated';
  const isVendored = rules.vendored.match(name, false);
  if (isVendored) return 'vendored';
  if (folder.zone === 'shipped' && rules.documentation.match(name, false)) return 'docs';
  return isVendored === false && folder.zone === 'vendored' ? folder.ownZone : folder.zone;
}
