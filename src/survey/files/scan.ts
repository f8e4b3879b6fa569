import { setImmediate } from 'node:timers/promises';
import { ParentFolders } from '../../file-index/parent-folders.ts';
import { Reader } from '../../file-index/reader.ts';
import { looksSecret } from '../../file-index/secrets.ts';
import { type Folder, foldersUnder, type IndexedFile, isOwn, pathOf } from '../../file-index/tree.ts';
import { Walk, type WalkOptions } from '../../file-index/walk.ts';
import { BUILT_IN, type Knowledge } from '../../knowledge/knowledge.ts';
import { upwardFrom } from '../../knowledge/tree.ts';
import { compareText, sum, unique, uniqueBy } from '../../text/lists.ts';
import { redactAll } from '../../text/secrets/redact.ts';
import type { SurveyCache } from '../survey-cache.ts';
import type { DetectorFactory } from './detector.ts';
import { DetectorSet } from './detector-set.ts';
import { detectAgentFiles } from './detectors/agent-files.ts';
import { detectAssets } from './detectors/assets.ts';
import { detectBinaries } from './detectors/binaries.ts';
import { detectConfig } from './detectors/config.ts';
import { detectContracts } from './detectors/contracts.ts';
import { CopiedCode } from './detectors/copied-code.ts';
import { detectDocs } from './detectors/docs.ts';
import { detectEntryPoints } from './detectors/entry-points.ts';
import { ImportedCode } from './detectors/imported-code.ts';
import { SourceClassifier } from './detectors/languages.ts';
import { detectLicences } from './detectors/licences.ts';
import { detectManifests } from './detectors/manifests.ts';
import { detectPipelines } from './detectors/pipelines.ts';
import { detectRuntimes } from './detectors/runtimes.ts';
import { detectSchemas } from './detectors/schemas.ts';
import { detectServers } from './detectors/servers.ts';
import { detectSettings } from './detectors/settings.ts';
import { detectTaskFiles } from './detectors/task-files.ts';
import { TestEvidence } from './detectors/test-evidence.ts';
import { detectTestSuites } from './detectors/test-suites.ts';
import { detectToolchain } from './detectors/toolchain.ts';
import { Findings } from './findings.ts';
import { garbledInFindings } from './not-utf8.ts';
import { fillSizes } from './sizes.ts';
import { StepMemory } from './step-memory.ts';

/** One folder that was walked: the target, or a folder that the user added. */
export interface ScannedTree {
  /** Its files carry their language, zone, suite and size. */
  root: Folder;
  /** Real and absolute, with forward slashes and a closing one. */
  location: string;
  findings: Findings;
  /** Files that were off-limits when the walk began, and so are not in the tree. */
  withheld: string[];
  isPackage: boolean;
  /** An ignore rule such as `/*` was disregarded. */
  withoutCatchAll?: boolean;
  /** False when the walk was stopped. */
  isComplete: boolean;
  /** True when the sizes come from a sample. */
  hasEstimatedSizes: boolean;
  /** Things to tell the user about the walk itself, such as an ignore rule that was disregarded. */
  notices: string[];
}

export interface ScanProgress {
  files: number;
  /** The folder being read. */
  folder: string;
  /** The project's own files so far, by language. */
  languages: [string, number][];
}

export interface ScanOptions extends Omit<WalkOptions, 'withoutCatchAll'> {
  /** What the detectors know. The walk's folder rules and secret names are always the built-in ones. */
  knowledge?: Knowledge;
  cache?: SurveyCache;
  /** Told of each file that the tree rests on, but that the cache saved reading. */
  onSparedRead?(location: string): void;
  signal: AbortSignal;
  onProgress(progress: ScanProgress): void;
}

// Manifests come first, because the others ask them which folders are packages and what those depend on.
const DETECTORS: readonly DetectorFactory[] = [
  detectManifests,
  detectTaskFiles,
  detectTestSuites,
  detectServers,
  detectEntryPoints,
  detectSettings,
  detectBinaries,
  detectAssets,
  detectContracts,
  detectSchemas,
  detectConfig,
  detectRuntimes,
  detectToolchain,
  detectPipelines,
  detectAgentFiles,
  detectLicences,
  detectDocs,
];

const LOST_IGNORE_RULES = "Some of git's ignore rules are off-limits, so files that git ignores may be counted.";
const LOST_RULES = [
  ['.gitignore', LOST_IGNORE_RULES],
  ['exclude', LOST_IGNORE_RULES],
  ['.git', LOST_IGNORE_RULES],
  [
    '.gitattributes',
    "Some of git's attributes are off-limits, so generated or vendored files may count as the project's own.",
  ],
  ['.gitmodules', "The list of submodules is off-limits, so a submodule may count as the project's own code."],
] as const;

const BUSY_MILLISECONDS = 4;
const PROGRESS_MILLISECONDS = 100;
const FILES_BETWEEN_CLOCK_CHECKS = 32;
const LEAST_SHARE_KEPT = 0.1;

/** Walks one folder and runs every detector. When stopped, it returns what it has seen. */
export async function scanTree(options: ScanOptions): Promise<ScannedTree> {
  const asWritten = await scanOnce(options, false);
  const { tree } = asWritten;
  if (isUnpackedPackage(tree)) return (await scanOnce({ ...options, isPackage: true }, false)).tree;
  const hidesAnything = tree.findings.setAside.some(({ reason }) => reason === 'ignored');
  if (!asWritten.metCatchAll || !hidesAnything || !tree.isComplete) return tree;
  const onProgress = (progress: ScanProgress): void => {
    if (progress.files > tree.root.fileCount) options.onProgress(progress);
  };
  const relaxed = await scanOnce({ ...options, onProgress }, true);
  if (asWritten.codeFiles >= relaxed.codeFiles * LEAST_SHARE_KEPT) return tree;
  relaxed.tree.notices.push('A catch-all rule in .gitignore would hide nearly all the code, so it was disregarded.');
  return { ...relaxed.tree, withoutCatchAll: true };
}

/** A package for npm that has built code and, but for a launcher, no other. */
function isUnpackedPackage({ root, findings, isPackage, isComplete }: ScannedTree): boolean {
  const isPublished = findings.manifests.some(
    ({ path, version, isPrivate }) => path === `${root.path}package.json` && version && !isPrivate,
  );
  const hasBuiltCode = findings.setAside.some(
    ({ path, reason }) => reason === 'generated' && /(\/|\.[cm]?js)$/.test(path),
  );
  if (isPackage || !isComplete || !isPublished || !hasBuiltCode) return false;
  const isOwnCode = ({ language, zone, extension, folder }: IndexedFile): boolean =>
    language !== undefined && zone === 'shipped' && extension !== '' && folder.name !== 'bin';
  return !foldersUnder(root).some(({ files }) => files.some(isOwnCode));
}

interface Pass {
  tree: ScannedTree;
  codeFiles: number;
  metCatchAll: boolean;
}

async function scanOnce(options: ScanOptions, withoutCatchAll: boolean): Promise<Pass> {
  const { signal, location, onProgress, knowledge = BUILT_IN, isPackage = false } = options;
  const walk = new Walk({ ...options, withoutCatchAll });
  const { root, withheld } = walk;
  const reader = new Reader(options.files, walk);
  const findings = new Findings();
  const tests = new TestEvidence(reader, knowledge);
  const classifier = new SourceClassifier(reader, knowledge, tests, isPackage);
  const imported = new ImportedCode(reader, tests);
  const detectors = new DetectorSet(
    {
      root,
      reader,
      memory: new StepMemory(options.cache, walk, reader, options.onSparedRead),
      rootLinks: () => walk.rootLinks(),
      above: new ParentFolders(options),
      knowledge,
      findings,
      isPackage,
    },
    DETECTORS,
  );
  const copied = new CopiedCode({ reader, knowledge });
  const entered: Folder[] = [];
  let pauseAt = performance.now() + BUSY_MILLISECONDS;
  let reportAt = 0;
  let files = 0;

  const report = (folder: Folder): void => onProgress({ files, folder: folder.path, languages: classifier.counts() });
  const pause = async (folder: Folder): Promise<void> => {
    if (performance.now() >= reportAt) {
      report(folder);
      reportAt = performance.now() + PROGRESS_MILLISECONDS;
    }
    await setImmediate();
    pauseAt = performance.now() + BUSY_MILLISECONDS;
  };

  walking: for (const folder of walk.folders()) {
    entered.push(folder);
    copied.enter(folder);
    const isOwnFolder = isOwn(folder.zone);
    for (const file of folder.files) {
      if (isOwn(file.zone) && !file.isSecret) copied.judge(file);
      if (isOwn(file.zone) && !file.isSecret) classifier.classify(file);
      imported.note(file);
      if (isOwnFolder && !isOwn(file.zone)) findings.setAside.push({ path: pathOf(file), reason: file.zone });
      // Other people's keys are no news, but only this list tells of a secret that its name does not give away.
      if (file.isSecret && !(isSomeoneElses(folder) && looksSecret(pathOf(file))))
        findings.sensitive.push({ path: pathOf(file) });
      detectors.inspect(file);
      if (++files % FILES_BETWEEN_CLOCK_CHECKS === 0 && performance.now() >= pauseAt) {
        await pause(folder);
        if (signal.aborted) break walking;
      }
    }
    detectors.inspectFolder(folder);
    if (performance.now() >= pauseAt) await pause(folder);
    if (signal.aborted) break;
  }

  const isComplete = !signal.aborted;
  classifier.settleHeaders();
  if (isComplete) imported.settle();
  await detectors.finish();
  const hasEstimatedSizes = await fillSizes(entered, reader);
  listFoldersSetAside(entered, options, findings);
  if (isPackage) {
    const product = new Set(findings.assets.flatMap(({ path, role }) => (role === 'product' ? path : [])));
    findings.setAside = findings.setAside.filter(({ path }) => !product.has(path));
  }
  findings.notUtf8 = garbledInFindings(findings, reader.garbled);
  findings.unknown = uniqueBy([...walk.unknown, ...findings.unknown], ({ path }) => path);
  // Here, so that no secret in a command or a description reaches what is derived, shown or looked up.
  Object.assign(findings, redactAll(findings, 'path'));
  for (const list of Object.values(findings) as { path: string }[][]) list.sort((a, b) => compareText(a.path, b.path));
  report(root);
  const notices = unique(LOST_RULES.flatMap(([name, notice]) => (walk.unreadRules.has(name) ? notice : [])));
  return {
    tree: { root, location, findings, withheld, isPackage, isComplete, hasEstimatedSizes, notices },
    codeFiles: sum(classifier.counts(), ([, count]) => count),
    metCatchAll: walk.metCatchAll,
  };
}

function isSomeoneElses(folder: Folder): boolean {
  return upwardFrom(folder).some(({ zone, setAside }) => zone === 'vendored' || setAside === 'dependencies');
}

function listFoldersSetAside(entered: Folder[], { skipped, location, prefix }: ScanOptions, findings: Findings): void {
  // Our own workspace appears only after the first run, and must not make the second one differ.
  const holdsOurOutput = (path: string): boolean =>
    [...skipped].some((ours) => `${ours}/`.startsWith(location + path.slice(prefix.length)));
  for (const { folders } of entered) {
    for (const { path, setAside: reason } of folders) {
      if (reason && !(reason === 'ignored' && holdsOurOutput(path))) findings.setAside.push({ path, reason });
    }
  }
}
