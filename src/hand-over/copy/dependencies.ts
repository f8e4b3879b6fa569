// Installed dependencies are cloned once and are the agent's from then on, so no record of them is kept.
import { posix } from 'node:path';
import { looksSecret } from '../../file-index/secrets.ts';
import { VERSION_CONTROL_FOLDERS } from '../../file-index/zones.ts';
import { errorCode } from '../../system/errors.ts';
import { attempt, type Entry, type Files } from '../../system/files.ts';
import { forwardSlashes } from '../../target/target.ts';
import { isBeneathAny, nameOf, parentOf } from '../../text/paths.ts';
import { grouped } from '../../text/wording.ts';
import type { Contents } from './contents.ts';
import { LocalPackages } from './local-packages.ts';
import type { CopyPlan } from './plan.ts';
import type { Progress } from './progress.ts';
import { type CopyRules, OUR_FOLDER } from './rules.ts';
import type { CopySource } from './sources.ts';

const STAGE = `${OUR_FOLDER}copy-dependencies`;
const LARGEST_SHIM = 2 ** 16;

/** What still works in another folder, and the files of which one must lie beside it. */
const MOVABLE: [within: RegExp, beside?: string[]][] = [
  [/(?<=^|\/)(node_modules|bower_components|jspm_packages|__pypackages__|dbt_packages)\//],
  [/(?<=^|\/)(\.yarn\/|\.pnp\.[\w.]+$)/, ['package.json']],
  [/(?<=^|\/)vendor\//, ['composer.json', 'Gemfile', 'gems.rb', 'go.mod']],
  [/(?<=^|\/)\.bundle\//, ['Gemfile', 'gems.rb']],
  [/(?<=^|\/)deps\//, ['mix.exs', 'rebar.config']],
  [/(?<=^|\/)(Pods|Carthage)\//, ['Podfile', 'Cartfile']],
  [/(?<=^|\/)lib\//, ['shard.yml']],
];
/** They are made from the project's own files, be those off-limits or not. */
const CACHE = /(^|\/)(\.cache|__pycache__|node_modules\/\.(?!(bin|pnpm|store|bun|deno|prisma)\/)[^/]+)\/$/;
/** Written on this machine, so they may hold a registry's login or the project's settings. */
const WRITTEN_HERE = /(^|\/)(\.prisma\/.*|\.[^/]+|installed\.(json|php)|Manifest\.lock)$/;

export function isMovable(files: Files, { location, path }: CopySource): boolean {
  return MOVABLE.some(([within, beside]) => {
    const found = within.exec(path);
    const folder = found && location.slice(0, found.index - path.length);
    return folder !== null && (!beside || beside.some((name) => files.stat(folder + name)));
  });
}

interface Installed extends CopySource {
  /** The paths of the project that it may have been copied from. */
  origins: string[];
}

export class Dependencies {
  private readonly local: LocalPackages | undefined;
  private readonly tops: Set<string>;
  private count = 0;

  /** `copy` ends in a slash. */
  constructor(
    private readonly files: Files,
    private readonly plan: CopyPlan,
    private readonly rules: CopyRules,
    private readonly contents: Contents,
    private readonly copy: string,
    private readonly progress: Progress,
  ) {
    const isNeeded = rules.closesAnything && plan.installed.length > 0;
    this.local = isNeeded ? new LocalPackages(files, plan.items.values(), plan.withheld) : undefined;
    this.tops = new Set(plan.installed.map(({ place }) => place));
  }

  /** Clones those that the copy lacks, each whole or not at all. With `isStricter`, the others lose what is off-limits. */
  async bring(isStricter: boolean): Promise<void> {
    const { files, copy } = this;
    for (const source of this.plan.installed) {
      const [top, to] = [{ ...source, origins: [] }, copy + source.place.replace(/\/$/, '')];
      const above = posix.dirname(to);
      // The agent has removed the folder above, or put a link in its place.
      if (forwardSlashes(files.realPath(above) ?? '') !== above) continue;
      const there = files.statLink(to);
      if (there?.isDirectory() && isStricter) this.prune(top);
      if (there || this.isBarred(top)) continue;
      files.removeTree(copy + STAGE);
      try {
        await this.clone(top, copy + STAGE);
        if (files.statLink(copy + STAGE)) files.rename(copy + STAGE, to);
      } finally {
        files.removeTree(copy + STAGE);
      }
    }
  }

  private within(folder: Installed, entry: Entry): Installed {
    const tail = entry.isDirectory() ? `${entry.name}/` : entry.name;
    const child = { location: folder.location + tail, path: folder.path + tail, place: folder.place + tail };
    const own = entry.isDirectory() ? this.local?.originsOf(child) : undefined;
    return { ...child, origins: own ?? folder.origins.map((origin) => origin + tail) };
  }

  private isOffLimits(one: Installed): boolean {
    const { path, origins } = one;
    const { rules } = this;
    // An origin may be an archive.
    if ([path, ...origins, ...origins.map((origin) => origin.replace(/\/$/, ''))].some((it) => rules.closes(it)))
      return true;
    // Yarn packs a local package, and we do not look inside.
    if (rules.closesAnything && /\.yarn\/cache\/[^/]+-file-\w+-\w+\.zip$/.test(path)) return true;
    return !path.endsWith('/') && this.plan.twins.hasAny && this.plan.twins.has(one);
  }

  private isBarred(one: Installed): boolean {
    const name = nameOf(one.path);
    if (VERSION_CONTROL_FOLDERS.has(name) || CACHE.test(one.path) || this.isOffLimits(one)) return true;
    // A package may well be called `secrets`, so only a hidden folder's name counts.
    const folder = nameOf(parentOf(one.path));
    return !one.path.endsWith('/') && looksSecret(folder.startsWith('.') ? `${folder}/${name}` : name);
  }

  private async clone(one: Installed, to: string): Promise<void> {
    const { files, progress } = this;
    if (!one.path.endsWith('/')) return this.cloneFile(one, to, false);
    files.addFolder(to);
    for (const entry of attempt(() => files.list(one.location)) ?? []) {
      const child = this.within(one, entry);
      if (this.isBarred(child)) continue;
      if (entry.isDirectory()) await this.clone(child, `${to}/${entry.name}`);
      else this.cloneFile(child, `${to}/${entry.name}`, entry.isFile());
      if (progress.isDue) await progress.rest(`Cloning the dependencies: ${grouped(this.count)} files`);
    }
  }

  private cloneFile(one: Installed, to: string, isFile: boolean): void {
    const { files, plan } = this;
    const { location, path } = one;
    this.count++;
    try {
      const isShim = nameOf(parentOf(path)) === '.bin';
      if (isFile && !isShim && !WRITTEN_HERE.test(path)) return void files.clone(location, to);
      const stats = files.statLink(location);
      if (!stats?.isFile()) {
        const text = plan.textOf(one, (place) => this.tops.has(place) || isBeneathAny(place, this.tops));
        if (text !== undefined) files.makeLink(to, text);
      } else if (isShim && stats.size < LARGEST_SHIM) {
        // pnpm's scripts name the folder that they were installed in.
        const bytewise = (text: string): string => Buffer.from(text).toString('latin1');
        const script = files.read(location, LARGEST_SHIM).bytes.toString('latin1');
        const moved = script.split(bytewise(location.slice(0, -one.place.length))).join(bytewise(this.copy));
        files.createFrom(to, [Buffer.from(moved, 'latin1')], stats.mode & 0o777);
      } else this.contents.write(location, stats, to);
    } catch (error) {
      if (!['EACCES', 'EPERM', 'ENOENT'].includes(errorCode(error) ?? '')) throw error;
    }
  }

  private prune(folder: Installed): void {
    for (const entry of this.files.list(this.copy + folder.place)) {
      const child = this.within(folder, entry);
      if (CACHE.test(child.path) || this.isOffLimits(child)) this.files.removeTree(this.copy + child.place);
      else if (entry.isDirectory()) this.prune(child);
    }
  }
}
