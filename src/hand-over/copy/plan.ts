import { posix } from 'node:path';
import { scopeOf } from '../../decisions/scope.ts';
import { isCatchAll } from '../../file-index/git-rules.ts';
import { linkedGitFolder } from '../../file-index/repository.ts';
import { type Folder, newFolder } from '../../file-index/tree.ts';
import { closedReason, isVirtualEnvironment, VERSION_CONTROL_FOLDERS } from '../../file-index/zones.ts';
import type { Assessment } from '../../inventory/assess.ts';
import { isPackageSettings } from '../../masks/logins.ts';
import { pathTestOf } from '../../survey/path-test.ts';
import { causeOf } from '../../system/errors.ts';
import type { Entry, Files } from '../../system/files.ts';
import type { System } from '../../system/system.ts';
import { isKernelFolder, parentOf } from '../../text/paths.ts';
import { grouped } from '../../text/wording.ts';
import { PIPELINE_FILES, PIPELINE_RECORD } from '../../workspace/pipeline-files.ts';
import { OUTPUTS } from '../../workspace/seal.ts';
import { DECISIONS } from '../../workspace/workspace.ts';
import { isMovable } from './dependencies.ts';
import { type Candidate, Doubts } from './doubts.ts';
import { type GitView, Repositories } from './git-view.ts';
import type { Reason } from './left-out.ts';
import { routeOf } from './links.ts';
import type { Progress } from './progress.ts';
import { type CopyRules, DISARMED_SETTINGS, OUR_FOLDER } from './rules.ts';
import { addFoldersAbove, type CopySource, locate } from './sources.ts';
import { Twins } from './twins.ts';
import { Wanted } from './wanted.ts';

const WORKSPACE_FILES = new Set<string>([...OUTPUTS, DECISIONS]);
const WORKSPACE_FOLDERS = new Set(['backups', 'findings', 'packets', 'derived']);

export const DERIVED_IN_COPY = '_derived/';

export interface CopyEntry extends Pick<CopySource, 'location' | 'path'> {
  /** For a link, what it says in the copy. */
  link?: string;
}

/** Installed dependencies are left out without a word. */
type Bar = Reason | 'installed';

interface Visit extends CopySource {
  folder: Folder;
  git: GitView;
  /** Why it is left out, but for what is tracked or wanted in it. */
  bar?: Bar | undefined;
}

/** The list of what may go into the copy. It lists the folders itself, as the survey passes over links and dependencies. */
export class CopyPlan {
  /** Files and links, by place. */
  readonly items = new Map<string, CopyEntry>();
  readonly folders = new Set<string>();
  readonly leftOut: string[] = [];
  /** For those of `leftOut` that the user can add. */
  readonly reasons = new Map<string, Reason>();
  readonly notices: string[] = [];
  /** What is off-limits or secret. */
  readonly withheld: CopySource[] = [];
  /** The dependencies that are cloned beside `items`. */
  readonly installed: CopySource[] = [];
  readonly twins: Twins;
  private readonly candidates: Candidate[] = [];
  private readonly links: CopySource[] = [];
  private readonly queue: Visit[] = [];
  private readonly files: Files;
  private readonly git: Repositories;
  private readonly wanted: Wanted;
  private readonly doubts: Doubts;

  constructor(
    system: System,
    private readonly assessment: Assessment,
    private readonly rules: CopyRules,
    readonly sources: readonly CopySource[],
    signal?: AbortSignal,
    /** Whether tests are to run in the copy, which takes the dependencies and the package managers' settings. */
    private readonly isForWork = false,
  ) {
    const { target, decisions } = assessment;
    this.files = system.files;
    this.git = new Repositories(system, pathTestOf(this.files, target, scopeOf(decisions, target)), signal);
    this.wanted = new Wanted(assessment);
    this.twins = new Twins(this.files, this.withheld);
    this.doubts = new Doubts(system, assessment, rules, this.twins);
  }

  get ignoreFile(): string {
    return this.git.ignoreFile;
  }

  async draw(progress: Progress): Promise<void> {
    for (const source of this.sources) {
      if (this.rules.withholds(source.path)) this.withhold(source);
      else if (!source.location.endsWith('/')) this.addFile(source);
      else this.queue.push({ ...source, folder: newFolder('', source.path), git: await this.viewOf(source) });
    }
    for (let visit = this.queue.pop(); visit; visit = this.queue.pop()) {
      await this.enter(visit);
      if (progress.isDue) await progress.rest(`Choosing what to copy: ${grouped(this.candidates.length)} files`);
    }
    // After the walk, which finds all that a file could be the twin of.
    for (const file of this.candidates.splice(0)) {
      const reason = this.wanted.isAdded(file.path) ? undefined : await this.doubts.about(file);
      if (reason) this.leaveOut(file.path, reason);
      else this.addFile(file);
      if (progress.isDue) await progress.rest(`Checking what to copy: ${grouped(this.items.size)} files`);
    }
    const { made, location, path } = this.assessment.made;
    for (const { place, isThirdParty } of made.flatMap(({ files }) => files))
      if (!isThirdParty)
        this.addFile({ location: location + place, path: path + place, place: DERIVED_IN_COPY + place });
    // Last, because a link is judged by whether its end is copied.
    const texts = this.links.map((link) => [link, this.textOf(link)] as const);
    for (const [{ location, path, place }, link] of texts) {
      if (link === undefined) this.leftOut.push(path);
      else this.add(this.harmless(place, true), { location, path, link });
    }
  }

  private withhold(source: CopySource): void {
    this.leftOut.push(source.path);
    this.withheld.push(source);
  }

  private leaveOut(path: string, bar: Bar): void {
    this.leftOut.push(path);
    if (bar !== 'installed' && !this.rules.isOurs(path + DECISIONS)) this.reasons.set(path, bar);
  }

  private async viewOf(top: CopySource): Promise<GitView> {
    const { rules } = this;
    if (rules.closesAnything) await this.twins.learn(this.git, top, (path) => rules.closes(path));
    return this.git.viewOf(top.location, this.disregardsCatchAll(top));
  }

  /** A rule such as `*` would undo the user's wish, or hide all that was surveyed. */
  private disregardsCatchAll({ location, path }: CopySource): boolean {
    return this.wanted.isAdded(path) || this.assessment.withoutCatchAll.includes(location);
  }

  private harmless(place: string, isLink = false): string {
    return this.rules.takesEffect(place, isLink) ? DISARMED_SETTINGS + place : place;
  }

  private add(place: string, item: CopyEntry): void {
    this.items.set(place, item);
    addFoldersAbove(place, this.folders);
  }

  private addFile({ location, path, place }: CopySource): void {
    this.add(this.harmless(place), { location, path });
  }

  private list({ location, path }: CopySource): Entry[] | undefined {
    try {
      if (isKernelFolder(location)) throw new Error('it belongs to the operating system');
      return this.files.list(location);
    } catch (error) {
      if (path === '') throw error;
      this.notices.push(`${path} was not copied: ${causeOf(error)}.`);
      return undefined;
    }
  }

  /** What a folder's contents show it to be, whatever its name. */
  private async barByContents({ location, folder }: Visit, entries: Entry[]): Promise<Bar | undefined> {
    const holds = (wanted: string): boolean => entries.some(({ name }) => name === wanted);
    if (holds('HEAD') && (holds('commondir') || (holds('objects') && (holds('refs') || holds('packed-refs')))))
      return 'history';
    if (!folder.parent) return undefined;
    if (isVirtualEnvironment(entries)) return 'installed';
    if (!holds('.git')) return undefined;
    const isWorkTree = /[\\/]worktrees[\\/][^\\/]+$/.test(linkedGitFolder(this.files, location) ?? '');
    return isWorkTree || (await this.git.isCloneOf(location, this.assessment.target.location)) ? 'clone' : undefined;
  }

  /** The folder's bar and view, once its own entries are known. Undefined when nothing in it is copied. */
  private async settle(visit: Visit, entries: Entry[]): Promise<Pick<Visit, 'git' | 'bar'> | undefined> {
    const { folder, location, path } = visit;
    const isAdded = this.wanted.isAdded(path);
    let { git, bar } = visit;
    const found = isAdded || (!folder.parent && path !== '') ? undefined : await this.barByContents(visit, entries);
    if (found) {
      bar = found;
      const staysWhole = found !== 'installed' || !git.tracks('');
      if (staysWhole && !this.wanted.isAbove(path)) return void this.leaveOut(path, found);
    } else if (folder.parent && entries.some(({ name }) => name === '.git')) {
      // The rules of the repository around it end here.
      if (git.tracks('')) bar = undefined;
      git = await this.viewOf(visit);
    }
    // The made-up name asks whether everything in the folder is ignored.
    if (isAdded && git.ignores('\0', false)) git = git.withoutRules();
    if (this.assessment.target.isPackage || !entries.some(({ name }) => name === '.gitignore')) return { git, bar };
    const patterns = this.git.ignoreFileIn(location);
    // With its rules unknown, only what is tracked is sure not to be ignored.
    if (!patterns) return { git, bar: git.tracks('.gitignore') ? (bar ?? 'ignored') : bar };
    return {
      git: git.with(this.disregardsCatchAll(visit) ? patterns.filter((one) => !isCatchAll(one)) : patterns),
      bar,
    };
  }

  private async enter(visit: Visit): Promise<void> {
    const { folder, location, path, place } = visit;
    const { rules, wanted } = this;
    const entries = this.list(visit);
    if (!entries) return void this.leftOut.push(path);
    const settled = await this.settle(visit, entries);
    if (!settled) return;
    const { git } = settled;
    const holds = (wanted: string): boolean => entries.some(({ name }) => name === wanted);
    // Another workspace of the same target names as much as ours does.
    const isWorkspace = holds(DECISIONS) && OUTPUTS.some(holds);
    if (place !== '' && !isWorkspace && !settled.bar) addFoldersAbove(`${this.harmless(place)}.`, this.folders);
    // A folder's meaning can depend on the names beside it.
    folder.files = entries.map(({ name }) => ({ name })) as Folder['files'];
    const surveyed = new Map(this.assessment.files.entriesOf(path)?.files.map((file) => [file.name, file]));

    for (const entry of entries) {
      const { name } = entry;
      const tail = entry.isDirectory() ? `${name}/` : name;
      const childPath = path + tail;
      // One string serves as both wherever it can, as a plan holds these for every file.
      const child = { location: location + tail, path: childPath, place: place === path ? childPath : place + tail };
      if (name.startsWith('.') && isBookkeeping(name)) continue;
      if (rules.isOurs(child.path) || (isWorkspace && WORKSPACE_FILES.has(name))) continue;
      if (child.location === this.sources[0]?.location) continue;
      // Where the workspace is the project's own folder, such a name may well be the project's.
      const isMade =
        isWorkspace &&
        path !== '' &&
        (WORKSPACE_FOLDERS.has(name) || (PIPELINE_FILES.includes(name) && holds(PIPELINE_RECORD)));
      const known = surveyed.get(name);
      const isTracked = git.tracks(tail);
      if (entry.isFile() && this.takeSettings(child, isTracked)) continue;
      if (isMade || rules.closes(child.path) || (known?.isSecret ?? rules.isSecret(child.path))) {
        this.withhold(child);
        continue;
      }
      const inner = entry.isDirectory() ? newFolder(name, child.path, folder) : undefined;
      // No ignore rule bars a tracked file.
      const barred = settled.bar ?? (isTracked && !inner ? undefined : this.barByName(git, name, inner));
      const bar = barred && wanted.lifts(child.path, barred === 'ignored') ? undefined : barred;
      const isLetIn = !bar || (isTracked && (bar === 'ignored' || bar === 'installed'));
      if (!isLetIn && !wanted.isAbove(child.path)) this.passOver(child, bar);
      else if (inner) {
        const view = barred && !bar ? git.into(name).withoutRules() : git.into(name);
        this.queue.push(Object.assign(child, { folder: inner, git: view, bar }));
      } else if (!entry.isFile()) this.links.push(child);
      else {
        const [isCode, isDispatched] = [known?.language !== undefined, wanted.isDispatched(child.path)];
        this.candidates.push(Object.assign(child, { isTracked, isCode, isDispatched }));
      }
    }
  }

  /** The one kind of likely secret that is opened, unless its folder is for secrets. */
  private takeSettings(file: CopySource, isTracked: boolean): boolean {
    const { rules } = this;
    if (!this.isForWork || !isPackageSettings(file.path) || rules.closes(file.path)) return false;
    if (rules.isSecret(`${parentOf(file.path)}any.txt`) || !this.files.statLink(file.location)?.isFile()) return false;
    this.candidates.push({ ...file, isTracked, isCode: false, isDispatched: false });
    return true;
  }

  private passOver(source: CopySource, bar: Bar): void {
    const { location, path, place } = source;
    if (!this.isForWork || (bar !== 'ignored' && bar !== 'installed')) return void this.leaveOut(path, bar);
    const inside = (tail: string): CopySource => ({
      location: location + tail,
      path: path + tail,
      place: place + tail,
    });
    if (/(^|\/)\.(bundle|cargo)\/$/.test(path)) {
      for (const entry of this.list(source) ?? []) {
        const child = inside(entry.isDirectory() ? `${entry.name}/` : entry.name);
        if (this.rules.closes(child.path)) this.withhold(child);
        else if (!this.takeSettings(child, false)) this.passOver(child, bar);
      }
      addFoldersAbove(`${place}.`, this.folders);
    } else if (isMovable(this.files, source)) this.installed.push(source);
    else this.leaveOut(path, bar);
  }

  private barByName(git: GitView, name: string, folder: Folder | undefined): Bar | undefined {
    if (folder && closedReason(folder)) return 'installed';
    if (folder && this.doubts.isInSeries(folder.path)) return 'series';
    return git.ignores(name, folder !== undefined) ? 'ignored' : undefined;
  }

  /** A way to the link's end that stays within the copy. Undefined for a pipe or a socket too. */
  textOf({ location, place }: CopySource, isCloned?: (place: string) => boolean): string | undefined {
    const route = routeOf(this.files, location);
    const end = route?.hops.length ? locate(this.sources, 'location', route.end) : undefined;
    if (!route || !end) return undefined;
    const slash = route.end.endsWith('/') ? '/' : '';
    const hops = route.hops.map((hop) => locate(this.sources, 'location', hop)?.path ?? hop);
    if (hops.some((hop) => this.rules.withholds(hop) || this.rules.closes(hop + slash))) return undefined;
    const to = this.harmless(end.place);
    if (to !== '' && !this.items.has(to) && !this.folders.has(to) && !isCloned?.(to)) return undefined;
    return posix.relative(`/${parentOf(this.harmless(place, true))}`, `/${to}`) || '.';
  }
}

function isBookkeeping(name: string): boolean {
  const lower = name.toLowerCase();
  return VERSION_CONTROL_FOLDERS.has(lower) || `${lower}/` === OUR_FOLDER;
}
