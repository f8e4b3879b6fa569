import { posix } from 'node:path';
import { BUILT_IN, rowsOf } from '../../knowledge/knowledge.ts';
import { JOBS } from '../../knowledge/manifest.ts';
import type { Commands, ComponentKind, Findings, Manifest } from '../../survey/files/findings.ts';
import { packageFolderOf } from '../../survey/files/findings.ts';
import { groupBy, sortedBy, words } from '../../text/lists.ts';
import { nameOf, parentOf, shownPath } from '../../text/paths.ts';
import { languagesOf, suitesOf } from './code.ts';
import type { Tally } from './tallies.ts';

/** A package or a service. */
export interface Component {
  path: string;
  name: string;
  /** A `workspace` only gathers other components. */
  kind: ComponentKind | 'workspace';
  language: string | null;
  manifest: string;
  tests: string[];
  commands: Commands;
}

const KINDS_BY_WEIGHT: ComponentKind[] = ['server', 'web-ui', 'app', 'cli', 'infrastructure', 'data', 'library'];

const PLATFORM_HOSTS = rowsOf(BUILT_IN, 'platformHosts');

/** Some frameworks keep a build project for each platform inside the package that it belongs to. */
function withoutPlatformShells(manifests: readonly Manifest[]): Manifest[] {
  const hosts = manifests
    .filter(({ dependencies }) => PLATFORM_HOSTS.some((host) => dependencies.includes(host)))
    .map(packageFolderOf);
  const isShell = (path: string): boolean =>
    hosts.some((host) => path.startsWith(host) && /^(android|ios|macos|linux|windows)\//.test(path.slice(host.length)));
  return manifests.filter(({ path }) => !isShell(path));
}

/** One component for each folder of shipped code that has a manifest. */
export function componentsOf(
  { manifests, taskFiles }: Findings,
  tallies: readonly Tally[],
  productName: string,
  isHidden: (path: string) => boolean,
): Component[] {
  const talliesByFolder = groupBy(tallies, ({ component }) => component);
  const shipped = withoutPlatformShells(manifests).filter(({ zone }) => zone === 'shipped');
  const components = [...groupBy(shipped, packageFolderOf)].map(([folder, candidates]): Component => {
    const own = talliesByFolder.get(folder) ?? [];
    const [main] = languagesOf(own);
    // Where a folder has several manifests, the one for its main language speaks for it.
    const rank = ({ language, name, isWrapper }: Manifest): number =>
      Number(language === main?.name) * 4 + Number(name !== undefined) * 2 + Number(!isWrapper);
    const [manifest] = candidates.sort((a, b) => rank(b) - rank(a));
    const kin = candidates.filter(({ language }) => language === manifest.language);
    const kind =
      KINDS_BY_WEIGHT.find((weighty) => kin.some((candidate) => candidate.kind === weighty)) ?? manifest.kind;
    const isWorkspace = manifest.isWrapper && kind === 'library';
    const namesHidden = (command: string): boolean =>
      words(command).some((word) =>
        [word, `${word}/`].some((path) => /[./]/.test(word) && isHidden(posix.join(folder, path))),
      );
    const declared = (job: keyof Commands): string | undefined =>
      [
        ...kin.map(({ tasks }) => tasks),
        ...[...taskFiles.filter(({ path }) => parentOf(path) === folder), ...kin].map(({ commands }) => commands),
      ]
        .map((commands) => commands[job])
        .find((command) => command && !namesHidden(command));
    return {
      path: shownPath(folder),
      name: manifest.name ?? (nameOf(folder) || productName),
      kind: isWorkspace ? 'workspace' : kind,
      language: (main?.shippedFiles && !isWorkspace ? main.name : (manifest.language ?? main?.name)) ?? null,
      manifest: manifest.path,
      tests: suitesOf(own).map(({ framework }) => framework),
      commands: Object.fromEntries(JOBS.map((job) => [job, declared(job)])),
    };
  });
  return sortedBy(components, ({ path }) => (path === './' ? '' : path));
}
