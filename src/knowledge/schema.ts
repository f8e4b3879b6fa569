// What the survey knows, as tables. Each ecosystem and each topic is one pack, and fills in the tables that it needs.

import type { CommentSyntax } from './comments.ts';
import type { Commands, ComponentKind, ManifestFormat } from './manifest.ts';
import type { FileNames, Pattern } from './names.ts';
import type { Task } from './tasks/task.ts';
import type { OwnZone } from './tree.ts';

export interface Pack {
  manifests?: readonly ManifestFormat[];
  tools?: readonly Tool[];
  taskFormats?: readonly TaskFormat[];
  /** Files that pin a runtime's version. */
  versionFiles?: readonly VersionFile[];
  drivers?: readonly Driver[];
  /** In order of precedence. */
  frameworks?: readonly Frameworks[];
  /** Dependencies that keep a build project for each platform inside the package, in `android/` or `ios/`. */
  platformHosts?: readonly string[];

  folders?: readonly FolderRule[];
  /** When git ignores such a folder, it is still searched for binaries and bundles. In any case. */
  outputFolders?: readonly string[];
  /** A folder that holds one of these is an environment of installed packages, whatever it is called. */
  environmentMarks?: readonly string[];
  /** Paths below which folders are package names: `com/example/samples` is shipped code. */
  sourceRoots?: readonly Pattern[];
  /** Paths below which a file is shipped, whatever it is called. */
  shippedRoots?: readonly Pattern[];

  languages?: readonly Language[];
  generatedFiles?: readonly Pattern[];
  testFiles?: readonly Pattern[];
  buildScripts?: readonly Pattern[];
  /** Build scripts at the root or beside one of the `topMarks`. Deep in a source folder, they are ordinary modules. */
  buildScriptsAtTop?: readonly Pattern[];
  topMarks?: readonly string[];
  /** Checked-in binaries that fetch or start a build tool. In any case. */
  buildWrappers?: readonly string[];
  /** The first match wins. */
  bundlers?: readonly Sign[];
  /** The first word in the name of a library that projects copy in by hand. */
  copiedLibraries?: readonly string[];

  tests?: readonly TestLanguage[];
  listenCalls?: readonly ListenCall[];
  portSettings?: readonly PortSetting[];
  protocols?: readonly Protocol[];
  /** The first row that fits a file names the framework. Rows without one come last. */
  migrations?: readonly Migrations[];
  orms?: readonly Orm[];
  /** Of files that hold SQL. */
  sqlExtensions?: readonly string[];
  docsGenerators?: readonly DocsGenerator[];
  /** Licences name each other, so the phrase that comes first in the text wins; on a tie, the earlier row. */
  licences?: readonly Sign[];
  secrets?: readonly SecretNames[];

  shell?: readonly ShellWords[];
  /** What people tag a post or a project with. They count for the registries of the pack's manifests. */
  communityTags?: readonly string[];
}

export const TOOL_CATEGORIES = [
  'lint',
  'format',
  'typecheck',
  'security',
  'package-manager',
  'task-runner',
  'build',
  'ci',
  'env',
] as const;
export type ToolCategory = (typeof TOOL_CATEGORIES)[number];

export type ConfigCategory = 'manifest' | 'build' | 'ci' | 'lint' | 'env';

/** A tool, by the files that configure it and the dependencies that bring it. Plain data throughout, so that a row can be written in JSON. */
export interface Tool extends Partial<FileNames> {
  /** Its command in lower case, where it has one. A tool with several kinds of file has several rows. */
  name: string;
  category: ToolCategory;
  /** As this pack's manifests spell them, in lower case. Globs. */
  dependencies?: readonly string[];
  /** For a component that has the tool and names no command of its own. They follow the manifest's `runner`. */
  commands?: Commands;
  /** What a reader is told that the file is for, when that is not `name`. */
  label?: string;
  /** Where the inventory lists the file, when that does not follow from the category. */
  listedAs?: ConfigCategory;
  /** Globs for the path of the file's folder, with its closing slash. */
  inFolder?: readonly string[];
  /** For a name that proves nothing: the file must have a top-level YAML key from each list. */
  keys?: readonly (readonly string[])[];
  /** A file in any other programming language is a program about the tool, as `dockerfile.go` is. */
  languages?: readonly string[];
  /** It puts a file in every folder, and only the outermost says anything about the project. */
  isRecursive?: boolean;
  /** A path for the tests to try, with its text where that matters. Needed unless `files` has a plain name. */
  sample?: string | readonly [path: string, text: string];
}

/** A task runner's file. Its names hold no wildcard, and are in the order in which the runner looks for them. */
export interface TaskFormat {
  files: readonly string[];
  /** Throws when the file is broken. */
  read(text: string): Task[];
  /** Its ecosystem's own commands say more, so its tasks are only followed. */
  givesNoCommands?: true;
}

export interface VersionFile extends FileNames {
  runtime: string;
  /** Captures the version. By default it is the first line that is no comment. */
  version?: RegExp;
}

/** Dependencies that show a database, cache or broker in use. */
export interface Driver {
  /** `postgres`, `mysql` (MariaDB too), `sqlite`, `sqlserver`, `mongodb`, `redis` (Valkey too), `kafka` and so on. */
  software: string;
  /** As this pack's manifests spell them, in lower case. Globs. */
  dependencies: readonly string[];
}

export interface Frameworks {
  kind: ComponentKind;
  /** As dependencies spell them, the more telling first. */
  names: readonly string[];
  /** Compiled in, and so often listed for development only. */
  mayBeBuildTime?: true;
  /** Those of the names whose pages a server renders. */
  renderOnServer?: readonly string[];
}

/** Dependencies and caches are never entered. Vendored and generated folders are, but are not the project's own source. */
/** `handwritten` keeps a folder in its parent's zone, whatever its name suggests. */
export type FolderMeaning =
  'handwritten' | 'dependencies' | 'cache' | 'vendored' | 'generated' | Exclude<OwnZone, 'shipped'>;

/** A folder name that means something, perhaps only beside certain files or when it holds them. */
export interface FolderRule {
  names: readonly Pattern[];
  ignoreCase?: true;
  means: FolderMeaning;
  /** `package` stands for every manifest that has `marksPackage`. */
  beside?: readonly Pattern[] | 'package';
  holding?: readonly Pattern[] | 'package' | 'licence';
  lacking?: readonly Pattern[] | 'package' | 'licence';
  atTop?: true;
  /** The folder's whole path, with its closing slash. */
  at?: readonly Pattern[];
  /** A glob for the name of the folder above. */
  within?: string;
}

/** What Linguist's data leaves open about a language. */
export interface Language {
  /** As Linguist spells it, but a template language goes without `HTML+`. */
  name: string;
  /** Those that several languages claim, and that are usually this one's. */
  extensions?: readonly string[];
  /** By extension, what shows a file to be in it. The first match wins; without one, the usual owner or none. */
  signs?: Readonly<Record<string, RegExp>>;
  interpreters?: readonly string[];
  /** Scripts around a product rarely are the product, so at equal counts any other language comes first. */
  isScript?: true;
  /** Files that are source only in certain places, such as a chart's YAML. They count before any extension. */
  claims?: readonly LanguageClaim[];
  /**
   * `views` never outnumber the code that renders them. An `annex`, such as a chart or a notebook, mostly comes with
   * a product, and is the product only when it lies at the top or there is hardly anything else.
   */
  role?: 'views' | 'annex';
}

/** Every condition that is given must hold. */
export interface LanguageClaim {
  extensions: readonly string[];
  /** Tested against the whole path. */
  path?: RegExp;
  /** Names of files, one of which must lie in the file's folder or in one above. */
  below?: readonly string[];
  sign?: RegExp;
}

/** A thing, and the text that gives it away. */
export interface Sign {
  name: string;
  sign: RegExp;
}

export interface TestFramework {
  name: string;
  /** Left out when people write it as `name`. */
  label?: string;
  /** An import, or a call that no other framework has. */
  sign?: RegExp;
  dependency?: RegExp;
  /** The files that configure it. */
  config?: readonly string[];
  /** Where one of those files says that its tests lie. */
  claims?(config: string): TestClaim[];
  /** How a test script starts it. */
  command?: RegExp;
  /** Where its tests lie, for one that projects also install for its mocks or matchers alone. */
  paths?: RegExp;
  drivesBrowser?: true;
  /** A runner that collects its tests too, and has them wherever the project sets that runner up. */
  collectedBy?: string;
}

export interface TestClaim {
  /** Relative to the file that makes the claim. */
  folder: string;
  /** What the names of its tests hold, such as `.e2e.`. */
  mark?: string;
}

export interface TestLanguage {
  extensions: readonly string[];
  /** How test files are named. Others count only in a test folder. */
  names?: RegExp;
  /** The name is enough, because tests are often declared through helpers that no pattern can know. */
  nameDecides?: true;
  /** What declares a test. */
  declares: RegExp;
  /** Support files, whatever they seem to declare. */
  helpers?: RegExp;
  /** Tests may lie anywhere in shipped files. */
  isInline?: true;
  /** The lines that start with this are searched first, as a sign is nearly always among them. */
  importWord?: string;
  /** Where the runner makes integration tests of whatever lies there. */
  integrationPaths?: RegExp;
  /** In order of precedence. */
  frameworks: readonly TestFramework[];
  /** The framework when nothing points to another. */
  usual?: string;
}

/** How a program in one language starts to listen. */
export interface ListenCall {
  extensions: readonly string[];
  comments: CommentSyntax;
  call: RegExp;
  /** What tells a program from a library that listens on its caller's behalf. */
  program: RegExp;
  /** Each captures a port. */
  ports: readonly RegExp[];
}

/** A kind of file that declares ports. */
export interface PortSetting extends FileNames {
  /** What the file's start must hold for the rest to be read. */
  opening?: RegExp;
  /** Set when a port here shows that the target is a server. */
  sign?: string;
  read(text: string): string[];
}

/** A service that does not speak HTTP. A request would be logged as an attack or misread, so it is sent no bytes. */
export interface Protocol {
  name: string;
  ports: readonly number[];
  /** Globs for the name of its program or of its container image. */
  programs?: readonly string[];
}

export interface Migrations {
  framework?: string;
  /** Tested against the whole path. */
  path: RegExp;
  content?: RegExp;
}

export interface Orm {
  framework: string;
  extensions: readonly string[];
  content: RegExp;
}

export interface DocsGenerator {
  name: string;
  /** A file in a documentation folder that shows what builds it. */
  files?: readonly string[];
  /** That file may also lie beside the folder. */
  mayLieBeside?: true;
  /** How it signs the pages that it made. The first match wins. */
  sign?: RegExp;
}

/** In any case. */
export interface SecretNames {
  extensions?: readonly string[];
  /** Names with an extension other than those of plain data, which each must spell out. */
  files?: readonly string[];
  dotFiles?: readonly string[];
  /** `secrets.py` is source code, so these count only on files that could hold plain data. */
  dataFiles?: readonly Pattern[];
  /** Names of data files that may be secret, or only about secrets. */
  hints?: readonly Pattern[];
  /** The end of a path, for a name that says nothing alone: `.docker/config.json`. */
  places?: readonly string[];
  /** Everything beneath these is secret. Plain names in lower case, as in `folders`. */
  closedFolders?: readonly string[];
  /** Everything beneath these but code and prose is secret. */
  folders?: readonly string[];
  /** Never secret: examples, and the public half of a key. */
  lookAlikes?: readonly Pattern[];
  /** Names that clear a file which only `hints` or `folders` speak against. */
  aboutSecrets?: readonly Pattern[];
  /** Folders' paths, with a closing slash, that do the same. */
  aboutFolders?: readonly string[];
}

export type Purpose =
  | 'test'
  | 'lint'
  | 'format'
  | 'build'
  | 'generate'
  | 'install'
  | 'serve'
  | 'database'
  | 'deploy'
  | 'inspect'
  | 'review'
  | 'ci'
  | 'stage'
  | 'commit'
  | 'sync'
  | 'request'
  | 'other';

/** How a command line is read when it is found in a transcript. Lists are parted by spaces, commands by commas. */
export interface ShellWords {
  commands?: Partial<Record<Purpose, string>>;
  /** Programs that run the rest of their line, each with those of its options that take a value. */
  wrappers?: Record<string, string>;
  interpreters?: string;
  /** Programs whose first argument is a script or target of the project's own. */
  taskRunners?: string;
  /** With a subcommand that is not in `commands`, these are looking around or too slight to automate: `docker ps`. */
  listedOnly?: string;
  /** The flags that change what a command is for. */
  tellingFlags?: Record<string, string>;
  aliases?: Record<string, string>;
}
