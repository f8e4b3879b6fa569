// What a manifest's parser is given and gives back, and the steps that parsers share.
import type { FileNames } from './names.ts';
import type { Task } from './tasks/task.ts';
import { type FileView, type FolderView, fileAt, type OwnZone, upwardFrom } from './tree.ts';

export type Registry = 'npm' | 'pypi' | 'crates' | 'maven' | 'nuget' | 'rubygems' | 'go' | 'hex' | 'packagist' | 'pub';
/**
 * An `app` has a desktop or mobile interface, which no runtime row can explore. `infrastructure` sets up machines or
 * clusters, and `data` is a project of data models or pipelines.
 */
export type ComponentKind = 'app' | 'cli' | 'library' | 'server' | 'web-ui' | 'infrastructure' | 'data' | 'unknown';

export const JOBS = ['install', 'build', 'test', 'run', 'lint', 'format', 'typecheck'] as const;
export type Job = (typeof JOBS)[number];

/** Commands as a person would type them in the component's folder. They are never run. */
export type Commands = { [Name in Job]?: string };

export interface Runtime {
  /** In lower case: `node`, `python`, `java`, `dotnet`. */
  name: string;
  /** As it is declared. */
  version: string;
}

export interface Links {
  repository?: string;
  homepage?: string;
  documentation?: string;
  issues?: string;
}

/** One kind of manifest: how to know it and how to read it. */
export interface ManifestFormat extends FileNames {
  /** As a reader would say it: `Node.js`, `Cargo`, `Maven`. */
  label: string;
  language?: string;
  registry?: Registry;
  /** The name that its folder must have. */
  inFolder?: string;
  /** Listed among the build files, and a manifest only when it declares a project. */
  isBuildFile?: true;
  /** It lies in a folder that people treat as one file, such as `Kiln.xcodeproj`, which is then the manifest. */
  isInBundle?: true;
  /** Deeper files of this name are not opened. */
  isForRootOnly?: true;
  /** The folder rules take its folder for a package, in which `dist/` is output and `docs/` is documentation. */
  marksPackage?: true;
  /** Throws when the file is broken. */
  read(source: ManifestSource): Declared | undefined;
}

export interface ManifestSource {
  file: FileView;
  folder: FolderView;
  text: string;
  /**
   * Its folder and those above it, nearest first, up to the top of the repository. Those above the target have files
   * that `head` and `parsed` can open, but no `parent` or `folders`.
   */
  upward(): FolderView[];
  /** The start of another file, which is empty when there is no such file. */
  head(file: FileView | undefined): string;
  /** Another manifest, parsed once for all that inherit from it. Undefined when it is missing or broken. */
  parsed(file: FileView | undefined, parse: (text: string) => unknown): unknown;
}

export interface Member {
  /** Its manifest, or its folder when it has none. It is then read with the declaring file, and no text. */
  place: FileView | FolderView;
  /** What declares the folder, when that is not the manifest which lists the member. */
  declaredIn?: FileView | undefined;
  read(source: ManifestSource): Declared | undefined;
}

/** What a manifest says, before it is tidied and its kind is judged. */
export interface Declared {
  name?: string;
  version?: string;
  description?: string;
  licence?: string;
  language?: string;
  isPrivate?: boolean;
  /** The addresses of the registries that it says it is published to. */
  publishesTo?: string[];
  isWrapper?: boolean;
  /** It installs or builds something that can be started. */
  isProgram?: boolean;
  /** The names of the programs that it installs. */
  programs?: string[];
  /** Made for other code to build on, so a framework among its dependencies does not make it an application. */
  isForReuse?: boolean;
  /** Where the manifest says so itself. */
  kind?: ComponentKind;
  runtime?: string[];
  development?: string[];
  /** What a user may choose to install with it. */
  extras?: string[];
  links?: Links;
  /** The project's own, such as its scripts. They come before a Makefile's. */
  tasks?: Commands;
  /** Every task that it declares, whatever its job. */
  declaredTasks?: Task[];
  /** What the ecosystem would do for it. They come after a Makefile's. */
  commands?: Commands;
  /** What a tool's command starts with here, such as `uv run ` or `bundle exec `. */
  runner?: string;
  /** What its test task runs, which shows the runner better than a dependency does. */
  testScript?: string;
  /** The names of tools that it configures or runs, where no file or dependency of their own shows them. */
  tools?: string[];
  runtimes?: Runtime[];
  /** The folders of the packages that it uses by path, relative to its own. Those used by name need no listing. */
  uses?: string[];
  /** Its dependencies on the repository's own packages are all in `uses`, and none reaches it by name. */
  isLinkedByPath?: boolean;
  /** Those that no dependency shows, by their names in `NAMED_FRAMEWORKS`. */
  frameworks?: string[];
  /** Where its programs may start, from its folder. Those that do not exist are dropped. */
  entryPoints?: string[];
  /** The packages that it declares and that no file's name gives away. */
  members?: Member[];
  /** A test project, a template or the like is no component, whatever its place says. */
  zone?: OwnZone;
  /** Those that its run commands name. */
  ports?: string[];
}

/** The checked-in launcher of a build tool as it is typed from `folder`, or else the tool itself. */
export function launcher(folder: FolderView, script: string, tool: string): string {
  const levels = upwardFrom(folder).findIndex((above) => fileAt(above, script));
  return levels < 0 ? tool : `${'../'.repeat(levels) || './'}${script}`;
}

/** The string that follows `lead` in code. One that is computed counts as missing. */
export function quotedAfter(code: string, lead: RegExp): string | undefined {
  const match = new RegExp(`(?:${lead.source})\\s*(?:"([^"\\n]*)"|'([^'\\n]*)')`, 'm').exec(code);
  const value = (match?.at(-2) ?? match?.at(-1))?.trim();
  return value && !/[#$]\{|^\$\w/.test(value) ? value : undefined;
}

/** Sorts links whose labels are free text. */
export function labelledLinks(entries: readonly (readonly [string, unknown])[]): Links {
  const labelled = (pattern: RegExp): string | undefined =>
    entries.flatMap(([label, url]) => (pattern.test(label) && typeof url === 'string' ? [url] : []))[0];
  return {
    repository: labelled(/^(source|repo|code|git(hub|lab)?$)/i),
    homepage: labelled(/^(home|website)/i),
    documentation: labelled(/^doc/i),
    issues: labelled(/issue|bug|tracker/i),
  };
}
