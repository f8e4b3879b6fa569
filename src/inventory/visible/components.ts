import { BUILT_IN, rowsOf } from '../../knowledge/knowledge.ts';
import type { Commands, ComponentKind, Findings, Manifest } from '../../survey/files/findings.ts';
import { packageFolderOf } from '../../survey/files/findings.ts';
import { groupBy, sortedBy, sum, unique } from '../../text/lists.ts';
import { nameOf, shownPath } from '../../text/paths.ts';
import { tokensIn } from '../../text/tokens.ts';
import { fileCount, languagesOf, suitesOf } from './code.ts';
import type { CommandFinder } from './commands.ts';
import type { FileCount } from './file-counts.ts';
import { portsByComponent } from './ports.ts';
import { usesFinder } from './uses.ts';

export interface CommandSource {
  /** `ci`: a pipeline runs it. `task`: the project declares it. `convention`: it is its ecosystem's usual command. */
  basis: 'ci' | 'task' | 'convention';
  /** The file that shows it. */
  path: string;
}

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
  /** For each key of `commands`. @default {} */
  commandSources: { [Name in keyof Commands]?: CommandSource };
  /** In lower case. @default [] */
  frameworks: string[];
  /** Where it starts, and where its routes are declared. @default [] */
  entryPoints: string[];
  /** Of its shipped code. @default 0 */
  files: number;
  /** @default 0 */
  tokens: number;
  /** @default [] */
  ports: number[];
  /** The paths of the components that it uses. @default [] */
  dependsOn: string[];
  /** The names of those that it uses. @default [] */
  backingServices: string[];
  /** The folder's other ecosystems, such as the one that builds its assets. */
  also?: { language: string | null; manifest: string; commands: Commands }[];
}

const KINDS_BY_WEIGHT: ComponentKind[] = ['server', 'web-ui', 'app', 'cli', 'infrastructure', 'data', 'library'];

const FOR_DEVELOPMENT = /(^|[-_.])(dev|development|tests?|docs?|lint|ci)[-_.]/;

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
  findings: Findings,
  fileCounts: readonly FileCount[],
  productName: string,
  commandsIn: CommandFinder,
): Component[] {
  const countsByFolder = groupBy(fileCounts, ({ component }) => component);
  const shipped = withoutPlatformShells(findings.manifests).filter(({ zone }) => zone === 'shipped');
  const ports = portsByComponent(findings, shipped.map(packageFolderOf));
  const entryPoints = groupBy(
    findings.entryPoints.toSorted((a, b) => a.rank - b.rank),
    ({ folder }) => folder,
  );
  const usesOf = usesFinder(shipped);
  const components = [...groupBy(shipped, packageFolderOf)].map(([folder, candidates]): Component => {
    const own = countsByFolder.get(folder) ?? [];
    const [main] = languagesOf(own);
    // Where a folder has several manifests, the one for its main language speaks for it.
    const rank = ({ language, name, isWrapper, path }: Manifest): number =>
      Number(language === main?.name) * 8 +
      Number(name !== undefined) * 4 +
      Number(!isWrapper) * 2 +
      Number(!FOR_DEVELOPMENT.test(nameOf(path)));
    const [manifest] = candidates.sort((a, b) => rank(b) - rank(a));
    const ecosystems = [...groupBy(candidates, ({ ecosystem }) => ecosystem).values()];
    const kin = ecosystems[0] ?? [manifest];
    const kind =
      KINDS_BY_WEIGHT.find((weighty) => kin.some((candidate) => candidate.kind === weighty)) ?? manifest.kind;
    const isWorkspace = manifest.isWrapper && (kind === 'library' || kind === 'unknown');
    const { all, sources, each } = commandsIn(folder, ecosystems);
    const code = own.filter(({ language, zone }) => language && zone === 'shipped');
    const also = ecosystems
      .map(([{ language = null, path }], place) => ({ language, manifest: path, commands: each[place] ?? {} }))
      .slice(1);
    return {
      path: shownPath(folder),
      name: manifest.name ?? (nameOf(folder) || productName),
      kind: isWorkspace ? 'workspace' : kind,
      language: (main?.shippedFiles && !isWorkspace ? main.name : (manifest.language ?? main?.name)) ?? null,
      manifest: manifest.declaredIn ?? manifest.path,
      frameworks: unique(candidates.flatMap(({ frameworks }) => frameworks)),
      entryPoints: unique(entryPoints.get(folder)?.map(({ path }) => path) ?? []),
      tests: suitesOf(own).map(({ framework }) => framework),
      commands: all,
      commandSources: sources,
      files: fileCount(code),
      tokens: tokensIn(sum(code, ({ bytes }) => bytes)),
      ports: ports.get(folder) ?? [],
      backingServices: [],
      dependsOn: usesOf(folder, candidates),
      ...(also.length > 0 && { also }),
    };
  });
  return sortedBy(components, ({ path }) => (path === './' ? '' : path));
}
