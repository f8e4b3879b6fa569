import { BUILT_IN, rowsOf } from '../knowledge/knowledge.ts';
import { isException, type Matcher, matcher } from '../knowledge/names.ts';
import type { FolderMeaning, FolderRule } from '../knowledge/schema.ts';
import type { Entry } from '../system/files.ts';
import { type AsideReason, type Folder, hasFile, type OwnZone } from './tree.ts';

type Contents = readonly Pick<Entry, 'name' | 'isFile'>[];

const PACKAGE_FILE = matcher(
  rowsOf(BUILT_IN, 'manifests').flatMap(({ files, marksPackage }) => (marksPackage ? files : [])),
);
/** Not `license-check.ts`, which is code about licences. */
const LICENCE_FILE = matcher([/^(MIT-|UN)?(LICEN[CS]E|[Ll]icen[cs]e|COPYING)(-[\w-]+(\.\d+)*)?(\.(txt|md|rst|TXT))?$/]);
const BUILD_OUTPUT = matcher(rowsOf(BUILT_IN, 'outputFolders'), true);
const ENVIRONMENT_MARK = matcher(rowsOf(BUILT_IN, 'environmentMarks'));
const SOURCE_ROOT = matcher(rowsOf(BUILT_IN, 'sourceRoots'));

export const VERSION_CONTROL_FOLDERS: ReadonlySet<string> = new Set(['.git', '.hg', '.svn', '.jj']);

function filesOf(names: FolderRule['beside']): Matcher | undefined {
  return names === 'package' ? PACKAGE_FILE : names && matcher(names);
}

function contentsTest(names: FolderRule['holding']): ((entry: Contents[number]) => boolean) | undefined {
  if (names === 'licence') return (entry) => LICENCE_FILE.test(entry.name) && entry.isFile();
  const files = filesOf(names);
  return files && (({ name }) => files.test(name));
}

/** Tells which of the meanings a folder has. Where several fit, the first does. */
function judge<Meaning extends FolderMeaning>(
  ...meanings: Meaning[]
): (folder: Folder, contents: Contents) => Meaning | undefined {
  const rows = rowsOf(BUILT_IN, 'folders');
  const rules = meanings.flatMap((meaning) =>
    rows
      .filter(({ means }) => means === meaning)
      .map(({ names, ignoreCase, beside, holding, lacking, atTop, at, within }) => ({
        meaning,
        patterns: names,
        atTop,
        at: at && matcher(at),
        within: within && matcher([within], ignoreCase),
        lacking: contentsTest(lacking),
        names: matcher(names, ignoreCase),
        beside: filesOf(beside),
        holding: contentsTest(holding),
      })),
  );
  // One search spares most folders all rules but those that fit any name.
  const forAnyName = rules.filter(({ patterns }) => patterns.includes('*'));
  const named = rules.flatMap(({ patterns }) => patterns).filter((name) => name !== '*' && !isException(name));
  const isNamed = matcher(named, true);
  return (folder, contents) => {
    return (isNamed.test(folder.name) ? rules : forAnyName).find(
      ({ names, beside, holding, lacking, atTop, at, within }) =>
        (!atTop || !folder.parent?.parent) &&
        (!within || within.test(folder.parent?.name ?? '')) &&
        names.test(folder.name) &&
        (!at || at.test(folder.path)) &&
        (!beside || hasFile(folder.parent, beside)) &&
        (!holding || contents.some(holding)) &&
        !(lacking && contents.some(lacking)),
    )?.meaning;
  };
}

const closedMeaning = judge('dependencies', 'cache');
const asideMeaning = judge('vendored', 'generated');
const handwritten = judge('handwritten');
const ownMeaning = judge('fixture', 'test', 'example', 'docs', 'upkeep');

/** Why a folder is never entered. */
export function closedReason(folder: Folder): AsideReason | undefined {
  const meaning = closedMeaning(folder, []);
  return meaning === 'cache' ? 'generated' : meaning;
}

export function isVirtualEnvironment(contents: Contents): boolean {
  return contents.some(({ name }) => ENVIRONMENT_MARK.test(name));
}

export function asideZone(folder: Folder, contents: Contents): 'vendored' | 'generated' | undefined {
  const zone = asideMeaning(folder, contents);
  return zone && !SOURCE_ROOT.test(folder.path) && !handwritten(folder, contents) ? zone : undefined;
}

export function ownZone(folder: Folder, contents: Contents): OwnZone {
  const inherited = folder.ownZone;
  if (inherited === 'fixture') return inherited;
  if (inherited === 'test' && /^(resources|data|assets|snapshots)$/i.test(folder.name)) return 'fixture';
  const named = ownMeaning(folder, contents);
  if (!named || SOURCE_ROOT.test(folder.path) || handwritten(folder, contents)) return inherited;
  // An example's tests are part of the example, and a test's examples are part of the test.
  const staysPut = inherited === 'example' || inherited === 'test' || (inherited !== 'shipped' && named === 'upkeep');
  return named === 'fixture' || !staysPut ? named : inherited;
}

export function isBuildOutput(name: string): boolean {
  return BUILD_OUTPUT.test(name);
}
