import { posix } from 'node:path';
import { linkedGitFolder } from '../../file-index/repository.ts';
import { type Folder, newFolder } from '../../file-index/tree.ts';
import { closedReason, isBuildOutput, isVirtualEnvironment, VERSION_CONTROL_FOLDERS } from '../../file-index/zones.ts';
import type { Assessment } from '../../inventory/assess.ts';
import { causeOf } from '../../system/errors.ts';
import { attempt, type Entry, type Files } from '../../system/files.ts';
import { isKernelFolder, parentOf } from '../../text/paths.ts';
import { grouped } from '../../text/wording.ts';
import { PIPELINE_FILES, PIPELINE_RECORD } from '../../workspace/pipeline-files.ts';
import { OUTPUTS } from '../../workspace/seal.ts';
import { DECISIONS } from '../../workspace/workspace.ts';
import { routeOf } from './links.ts';
import type { Progress } from './progress.ts';
import { type CopyRules, DISARMED_SETTINGS, OUR_FOLDER } from './rules.ts';
import { type CopySource, locate } from './sources.ts';

const LARGEST_IGNORED_FOLDER = { entries: 20_000, bytes: 100 * 2 ** 20 };
const WORKSPACE_FILES = new Set<string>([...OUTPUTS, DECISIONS]);
const WORKSPACE_FOLDERS = new Set(['backups', 'findings', 'packets', 'derived']);

export const DERIVED_IN_COPY = '_derived/';

export interface CopyEntry extends Pick<CopySource, 'location' | 'path'> {
  /** For a link, what it says in the copy. */
  link?: string;
}

interface Visit extends CopySource {
  folder: Folder;
  /** It is left out, but for what the inventory names in it. */
  isPassage: boolean;
}

/** What the copy is to hold. It lists the folders itself, as the survey passes over links and ignored folders. */
export class CopyPlan {
  /** Files and links, by place. */
  readonly items = new Map<string, CopyEntry>();
  readonly folders = new Set<string>();
  readonly leftOut: string[] = [];
  readonly notices: string[] = [];
  private readonly links: CopySource[] = [];
  private readonly queue: Visit[] = [];
  private readonly named: Set<string>;
  private readonly aboveNamed = new Set<string>();

  constructor(
    private readonly files: Files,
    private readonly assessment: Assessment,
    private readonly rules: CopyRules,
    readonly sources: readonly CopySource[],
  ) {
    const { materials, additions, addedLocations } = assessment;
    this.named = new Set([
      ...Object.values(materials.byRow).flatMap(({ paths }) => paths),
      ...additions.map(({ item }) => item),
      ...addedLocations.flatMap((location) => locate(sources, 'location', location)?.path ?? []),
    ]);
    for (const path of this.named) addFoldersAbove(path, this.aboveNamed);
  }

  async draw(progress: Progress): Promise<void> {
    for (const source of this.sources) {
      if (this.rules.withholds(source.path)) this.leftOut.push(source.path);
      else if (!source.location.endsWith('/')) this.addFile(source);
      else this.queue.push({ ...source, folder: newFolder('', source.path), isPassage: false });
    }
    for (const visit of this.queue) {
      this.enter(visit);
      if (progress.isDue) await progress.rest(`Choosing what to copy: ${grouped(this.items.size)} files`);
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

  private harmless(place: string, isLink = false): string {
    return this.rules.takesEffect(place, isLink) ? DISARMED_SETTINGS + place : place;
  }

  private add(place: string, item: CopyEntry): void {
    this.items.set(place, item);
    addFoldersAbove(place, this.folders);
  }

  private addFile(file: CopySource): void {
    this.add(this.harmless(file.place), file);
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

  private enter(visit: Visit): void {
    const { folder, location, path, place } = visit;
    const entries = this.list(visit);
    if (!entries) return void this.leftOut.push(path);
    const holds = (wanted: string): boolean => entries.some(({ name }) => name === wanted);
    const isForeign =
      folder.parent &&
      !this.named.has(path) &&
      (isVirtualEnvironment(entries) || (holds('.git') && this.isSecondWorkTree(location)));
    if (isForeign && !this.aboveNamed.has(path)) return void this.leftOut.push(path);
    const isPassage = visit.isPassage || Boolean(isForeign);
    // Another workspace of the same target names as much as ours does.
    const isWorkspace = holds(DECISIONS) && OUTPUTS.some(holds);
    if (place !== '' && !isWorkspace) addFoldersAbove(`${this.harmless(place)}.`, this.folders);

    const subfolders: Visit[] = [];
    for (const entry of entries) {
      const { name } = entry;
      const tail = entry.isDirectory() ? `${name}/` : name;
      const child = { location: location + tail, path: path + tail, place: place + tail };
      if (name.startsWith('.') && isBookkeeping(name)) continue;
      if (this.rules.isOurs(child.path) || (isWorkspace && WORKSPACE_FILES.has(name))) continue;
      const isPassedBy = isPassage && !this.named.has(child.path);
      // Where the workspace is the project's own folder, such a name may well be the project's.
      const isMade =
        isWorkspace &&
        path !== '' &&
        (WORKSPACE_FOLDERS.has(name) || (PIPELINE_FILES.includes(name) && holds(PIPELINE_RECORD)));
      if (isMade || this.rules.withholds(child.path) || (isPassedBy && !this.aboveNamed.has(child.path)))
        this.leftOut.push(child.path);
      else if (entry.isFile()) this.addFile(child);
      else if (!entry.isDirectory()) this.links.push(child);
      else subfolders.push({ ...child, folder: newFolder(name, child.path, folder), isPassage: isPassedBy });
    }
    if (subfolders.length > 0) this.addFolders(visit, entries, subfolders);
  }

  private addFolders({ folder, path }: Visit, entries: Entry[], subfolders: Visit[]): void {
    // A folder's meaning can depend on the names beside it.
    folder.files = entries.map(({ name }) => ({ name })) as Folder['files'];
    const surveyed = folder.zone === 'ignored' ? undefined : this.assessment.files.entriesOf(path)?.folders;
    const ignored = new Set(surveyed?.filter(({ zone }) => zone === 'ignored').map(({ path }) => path));
    for (const visit of subfolders) {
      if (visit.location === this.sources[0]?.location) continue;
      const isIgnored = ignored.has(visit.path);
      if (isIgnored) visit.folder.zone = 'ignored';
      const isUnwanted =
        !this.named.has(visit.path) && (closedReason(visit.folder) || (isIgnored && this.staysBehind(visit)));
      if (!isUnwanted) this.queue.push(visit);
      else if (this.aboveNamed.has(visit.path)) this.queue.push({ ...visit, isPassage: true });
      else this.leftOut.push(visit.path);
    }
  }

  /** It holds what is off-limits under other paths. */
  private isSecondWorkTree(location: string): boolean {
    return /[\\/]worktrees[\\/][^\\/]+$/.test(linkedGitFolder(this.files, location) ?? '');
  }

  /** For a folder that git ignores. Build output may be made of what is off-limits. */
  private staysBehind(visit: Visit): boolean {
    const { name } = visit.folder;
    // The survey did not look inside, so nothing there is known by its source type.
    if (name === 'vendor' || isBuildOutput(name) || this.assessment.materials.closed.length > 0) return true;
    if (!this.isLarge(visit)) return false;
    this.notices.push(
      `${visit.path} was not copied, as git ignores it and it is large. Add it as a source to have it.`,
    );
    return true;
  }

  private isLarge({ location, path }: CopySource): boolean {
    let { entries, bytes } = LARGEST_IGNORED_FOLDER;
    const open = [''];
    for (const folder of open) {
      for (const entry of attempt(() => this.files.list(location + folder)) ?? []) {
        const inner = folder + entry.name + (entry.isDirectory() ? '/' : '');
        if (this.rules.closes(path + inner)) continue;
        if (entry.isDirectory()) open.push(inner);
        else bytes -= attempt(() => this.files.statLink(location + inner))?.size ?? 0;
        if (--entries < 0 || bytes < 0) return true;
      }
    }
    return false;
  }

  /** A way to the link's end that stays within the copy. Undefined for a pipe or a socket too. */
  private textOf({ location, place }: CopySource): string | undefined {
    const route = routeOf(this.files, location);
    const end = route?.hops.length ? locate(this.sources, 'location', route.end) : undefined;
    if (!route || !end) return undefined;
    const slash = route.end.endsWith('/') ? '/' : '';
    const hops = route.hops.map((hop) => locate(this.sources, 'location', hop)?.path ?? hop);
    if (hops.some((hop) => this.rules.withholds(hop) || this.rules.closes(hop + slash))) return undefined;
    const to = this.harmless(end.place);
    if (to !== '' && !this.items.has(to) && !this.folders.has(to)) return undefined;
    return posix.relative(`/${parentOf(this.harmless(place, true))}`, `/${to}`) || '.';
  }
}

function isBookkeeping(name: string): boolean {
  const lower = name.toLowerCase();
  return VERSION_CONTROL_FOLDERS.has(lower) || `${lower}/` === OUR_FOLDER;
}

export function addFoldersAbove(path: string, folders: Set<string>): void {
  for (let above = parentOf(path); above.length > 1 && !folders.has(above); above = parentOf(above)) folders.add(above);
}
