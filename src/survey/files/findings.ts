import type { AsideReason, OwnZone } from '../../file-index/tree.ts';
import type { BinaryType } from '../../knowledge/binary-types.ts';
import type { ContractType } from '../../knowledge/contracts/contract-types.ts';
import type { Outline } from '../../knowledge/contracts/reader.ts';
import type { Commands, ComponentKind, Links, Registry, Runtime } from '../../knowledge/manifest.ts';
import type { PipelineJob } from '../../knowledge/pipelines/pipeline.ts';
import type { ConfigCategory, ToolCategory } from '../../knowledge/schema.ts';
import type { Task, TasksIn } from '../../knowledge/tasks/task.ts';
import { groupBy } from '../../text/lists.ts';
import { parentOf } from '../../text/paths.ts';

/**
 * What the detectors saw, by path. Each list is sorted by path. Filtering by path previews an exclusion, but an entry
 * may hold what a neighbouring file said, so only a new scan makes it exact.
 */
export class Findings {
  setAside: { path: string; reason: AsideReason }[] = [];
  sensitive: { path: string }[] = [];
  unknown: { path: string; reason: string; isNotCheckedOut?: true; isTaskFile?: true }[] = [];
  /** Files whose encoding spoilt a name or a description, or kept them from being parsed. */
  notUtf8: { path: string }[] = [];
  manifests: Manifest[] = [];
  /** Makefiles and their like, with the tasks that they define for their folder. */
  taskFiles: { path: string; commands: Commands }[] = [];
  /** Every task of the manifests and task files, with the folder that it is typed in. */
  tasks: (Task & { path: string; folder: string })[] = [];
  pipelineJobs: PipelineJob[] = [];
  tools: ToolSign[] = [];
  runtimes: RuntimeSign[] = [];
  binaries: Binary[] = [];
  docs: Doc[] = [];
  config: ConfigFile[] = [];
  contracts: Contract[] = [];
  assets: BuiltAsset[] = [];
  schemas: SchemaSource[] = [];
  ports: DeclaredPort[] = [];
  serverSigns: { path: string; sign: string }[] = [];
  /** Where the package in `folder` starts, or declares its routes. The lowest `rank` is read first. */
  entryPoints: { path: string; folder: string; rank: number }[] = [];
  /** What shows that the server in `folder` renders pages. */
  pages: { path: string; folder: string }[] = [];
  composeFiles: ComposeFile[] = [];
  workloads: Workload[] = [];
  settings: SettingsFile[] = [];
  agentFiles: { path: string; kind: string }[] = [];
  licences: { path: string; name: string; isRecognised: boolean }[] = [];
}

/** The findings of several trees in one, without the paths that `isHidden` picks. */
export function visibleFindings(all: readonly Findings[], isHidden: (path: string) => boolean): Findings {
  const kinds = Object.keys(new Findings()) as (keyof Findings)[];
  const visible = (kind: keyof Findings): { path: string }[] =>
    all.flatMap((findings) => (findings[kind] as { path: string }[]).filter(({ path }) => !isHidden(path)));
  return Object.assign(new Findings(), Object.fromEntries(kinds.map((kind) => [kind, visible(kind)])));
}

/** What `follow`, `judge` and `tasksStartedBy` look tasks up in. */
export function tasksByFolder({ tasks }: Pick<Findings, 'tasks'>): TasksIn {
  const groups = groupBy(tasks, ({ folder }) => folder);
  return (folder) => groups.get(folder) ?? [];
}

export type { Commands, ComponentKind, Registry };

export interface Manifest {
  /** The package's folder, when it has no manifest of its own. */
  path: string;
  /** The file that declares such a package. */
  declaredIn?: string;
  zone: OwnZone;
  /** The id of the pack that read it: `javascript`, `jvm`. */
  ecosystem: string;
  /** The usual language of the ecosystem, for a component that has no code of its own. */
  language?: string;
  /** Where a package of this ecosystem would be published. */
  registry?: Registry;
  /** The registry's spelling: `@scope/name`, `group:artifact`, `vendor/name` or a Go module path. */
  name?: string;
  version?: string;
  description?: string;
  licence?: string;
  /** Marked so that it is never published. */
  isPrivate: boolean;
  /** It is published, but to a registry of its owner's. */
  isBoundElsewhere?: boolean;
  /** It gathers other packages: a workspace root or a parent POM. */
  isWrapper: boolean;
  kind: ComponentKind;
  /** Direct dependencies in lower case, those for development included. */
  dependencies: string[];
  /** The server or web framework that it is built on, as its dependency is named. */
  framework?: string;
  /** By the names that people use. */
  frameworks: string[];
  /** Those that it names, until they are checked and moved to the findings' own list. */
  entryPoints: string[];
  /** No dependency reaches it by name, and none of its own reaches another package so. */
  isLinkedByPath?: boolean;
  links: Links;
  tasks: Commands;
  commands: Commands;
  runner?: string;
  testScript?: string;
  /** The names of the programs that it installs. */
  programs?: string[];
  /** The tools that it configures or runs. */
  tools: string[];
  runtimes: Runtime[];
  /** The folders of the packages that it uses by path. */
  uses: string[];
  /** Its direct dependencies, without those for development. */
  runtimeDependencies: string[];
  /** The dependencies that a user may choose to install with it. */
  extras?: string[];
}

/** The folder of the package that a manifest describes. Some manifests lie one level below it. */
export function packageFolderOf({ path }: Pick<Manifest, 'path'>): string {
  if (path.endsWith('/')) return path;
  return parentOf(
    path.replace(
      /(^|\/)(requirements\/(?=[^/]+\.(txt|in)$)|meta\/(?=main\.ya?ml$)|DEBIAN\/(?=control$)|[^/]+\.dist-info\/(?=METADATA$))/,
      '$1',
    ),
  );
}

/** A file that shows a tool in use. */
export interface ToolSign {
  path: string;
  name: string;
  category: ToolCategory;
  /** The folder that it is used in. */
  folder: string;
  /** The id of the pack that knows it, if that is an ecosystem's. */
  ecosystem?: string;
  commands?: Commands;
  /** A pipeline runs it, in just the words of `commands`. */
  isFromPipeline?: true;
}

export interface RuntimeSign extends Runtime {
  path: string;
  /** A pipeline says only what the project is tried with. */
  isFromPipeline?: true;
}

export interface Binary {
  path: string;
  type: BinaryType;
  role: 'product' | 'vendored' | 'tooling' | 'fixture';
}

export interface Doc {
  /** A documentation folder is one entry. */
  path: string;
  type: 'readme' | 'changelog' | 'guide' | 'folder' | 'generated' | 'man';
  /** Of a file. */
  lines?: number;
  /** What builds or built a folder: `Sphinx`, `TypeDoc`. */
  generator?: string;
  /** Of a README at the root: its first heading, without badges or markup. */
  title?: string;
  /** Of a README at the root: the documentation that it links to, which may be anyone's. */
  documentationUrls?: string[];
  /** Of a README at the root: the site that its title links to, or that it calls its website. */
  siteUrl?: string;
  /** Of a README at the root: its first sentence of the form "Kiln is a…", or else an opening "A tool that…", which has no subject. */
  definition?: { subject: string; sentence: string };
}

export interface ConfigFile {
  path: string;
  category: ConfigCategory;
  /** A few words for a reader: `Container image`, `GitHub Actions workflow`. */
  purpose: string;
}

export interface Contract extends Outline {
  path: string;
  type: ContractType;
  role: 'own' | 'sample' | 'fixture';
  lines: number;
}

/** Built JavaScript or CSS that could be made readable again. */
export interface BuiltAsset {
  path: string;
  /** `vendored` and `fixture` assets are listed, but earn no dispatch row. */
  role: 'product' | 'vendored' | 'fixture';
  isMinified: boolean;
  bundler?: string;
  /** It is the code of a packaged product, however it was built. */
  isPublished?: true;
  /** A bundle that starts a program, unlike the chunks that it loads. */
  isEntryPoint?: boolean;
  /** On a `.map` file, or on a file whose map is inline. */
  sourceMap?: 'with-sources' | 'without-sources';
}

export interface SchemaSource {
  /** A migrations or models folder is one entry. */
  path: string;
  kind: 'migrations' | 'orm' | 'sql' | 'sqlite';
  /** `Alembic`, `Prisma`, `Rails`. */
  framework?: string;
}

export interface DeclaredPort {
  path: string;
  port: number;
  /** The name of the workload in the same file whose port it is. Without one, it is the file's own component's. */
  workload?: string;
}

/** Something that Compose, a cluster or an app host is told to run. */
export interface Workload {
  path: string;
  platform: 'compose' | 'kubernetes' | 'helm' | 'aspire' | 'heroku' | 'render';
  name: string;
  /** Its other host names. */
  aliases: string[];
  /** What ties a Kubernetes Service to it. */
  label?: string;
  image?: string;
  /** Set for a backing service. */
  software?: string;
  /** As inventory paths. The Dockerfile is missing when a variable names it. */
  build?: { context: string; dockerfile?: string };
  /** Inside its container. */
  ports: number[];
  hostPorts: number[];
  dependsOn: string[];
  /** It is started only for tests. */
  isRig?: boolean;
  /** It comes with the product, as an example or a contribution does, and is no part of it. */
  isAtEdge?: true;
  /** It starts only when its profile is asked for. */
  isOnRequest?: true;
  /** The names of the environment variables that it is given. */
  variables?: string[];
}

export interface SettingsFile {
  path: string;
  kind: 'example' | 'code' | 'data' | 'image' | 'pipeline';
  /** The names of environment variables. */
  variables: string[];
  stores: StoreSign[];
}

export interface StoreSign {
  software: string;
  /**
   * From firm to faint: taken when a variable is not set, set in a settings file, named in code, offered in a comment
   * or a profile, or only a word in passing. `tested` is started by a pipeline.
   */
  says: 'fallback' | 'set' | 'named' | 'offered' | 'hinted' | 'tested';
}

export interface ComposeFile {
  path: string;
  /** The file's own `name`, if it has one. */
  project?: string;
  services: { name: string; image?: string; isBuilt: boolean; hostPorts: number[] }[];
}

/** The folders that a Compose file at the root builds. They are worked on, whatever they are called. */
export function builtByRoot({ workloads }: Findings): Set<string> {
  return new Set(workloads.flatMap(({ path, build }) => (build?.context && !path.includes('/') ? build.context : [])));
}
