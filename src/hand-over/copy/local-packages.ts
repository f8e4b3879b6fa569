// A package manager may have copied one of the project's own packages among the dependencies.
import { posix } from 'node:path';
import { attempt, type Files } from '../../system/files.ts';
import { entriesAt, listAt, textAt } from '../../text/loose-data.ts';
import { nameOf, parentOf } from '../../text/paths.ts';
import type { CopySource } from './sources.ts';

const LARGEST_LIST = 2 ** 27;
const MANIFESTS = ['package.json', 'composer.json'];
const LOCAL = /^(?:(?:file|link|portal):|(?=\.\.?\/))(.+)/;
/** A package's folder, for npm and its peers or for Composer. */
const PACKAGE = /(?:^|\/)(?:node_modules\/((?:@[^/]+\/)?[^/@.][^/]*)|vendor\/([^/]+\/[^/]+))\/$/;

type Located = Pick<CopySource, 'location' | 'path'>;

/** Tells which folders of the project an installed package may be a copy of. It opens nothing that is off-limits. */
export class LocalPackages {
  private readonly byName = new Map<string, Set<string>>();
  /** Off-limits packages. Their manifests stay shut, so only their folders' names are known. */
  private readonly closed: Located[] = [];

  constructor(
    private readonly files: Files,
    allowed: Iterable<Located>,
    withheld: readonly Located[],
  ) {
    for (const file of allowed) this.learn(file);
    const queue = withheld.filter(({ path }) => path.endsWith('/'));
    for (const { location, path } of queue) {
      const entries = attempt(() => files.list(location)) ?? [];
      if (entries.some(({ name }) => MANIFESTS.includes(name))) this.closed.push({ location, path });
      for (const { name } of entries.filter((entry) => entry.isDirectory()))
        if (!/^(\.|node_modules$|vendor$)/.test(name))
          queue.push({ location: `${location}${name}/`, path: `${path}${name}/` });
    }
  }

  private add(name: string | undefined, from: string, way: string | undefined): void {
    if (name === undefined || way === undefined) return;
    const origin = posix.join(from, way, '/').replace(/^\.\//, '');
    this.byName.set(name, (this.byName.get(name) ?? new Set<string>()).add(origin));
  }

  private learn({ location, path }: Located): void {
    if (!/(^|\/)(package(-lock)?\.json|composer\.(json|lock))$/.test(path)) return;
    const data: unknown = attempt(() => JSON.parse(String(this.files.readWhole(location, LARGEST_LIST)).trim()));
    const folder = parentOf(path);
    const local = (text: unknown): string | undefined => LOCAL.exec(String(text))?.[1];
    this.add(textAt(data, 'name'), folder, '.');
    for (const key of ['dependencies', 'devDependencies', 'optionalDependencies'])
      for (const [name, version] of entriesAt(data, key)) this.add(name, folder, local(version));
    for (const [place, one] of entriesAt(data, 'packages'))
      this.add(PACKAGE.exec(`${place}/`)?.[1], folder, local(textAt(one, 'resolved')));
    for (const one of [...listAt(data, 'packages'), ...listAt(data, 'packages-dev')])
      if (textAt(one, 'dist', 'type') === 'path') this.add(textAt(one, 'name'), folder, textAt(one, 'dist', 'url'));
  }

  /** Their paths end in a slash. Undefined for a folder that is no package's. */
  originsOf({ location, path }: Located): string[] | undefined {
    const [, npmName, name = npmName] = PACKAGE.exec(path) ?? [];
    if (name === undefined) return undefined;
    // pnpm spells the way to a local package in the name of its folder.
    const [, root, way] = /^(.*?)node_modules\/\.pnpm\/(?:[^/]*@)?file\+([^/_]+)/.exec(path) ?? [];
    const alike = this.closed.filter((one) => nameOf(one.path) === nameOf(path) && this.fitsIn(location, one.location));
    return [
      ...(this.byName.get(name) ?? []),
      ...(way ? [`${root}${way.replaceAll('+', '/')}/`] : []),
      ...alike.map((one) => one.path),
    ];
  }

  private fitsIn(installed: string, original: string): boolean {
    const entries = attempt(() => this.files.list(installed)) ?? [];
    return entries.every(({ name }) => name === 'node_modules' || this.files.stat(original + name));
  }
}
