// What lies inside a row's inputs but is not that row's to read.

import type { AsideReason } from '../../file-index/tree.ts';
import { groupBy, unique } from '../../text/lists.ts';
import { isBeneathAny, outermost, parentOf, shallowFirst } from '../../text/paths.ts';
import { fileCount } from '../visible/code.ts';
import { withFoldersAbove } from '../visible/code-paths.ts';
import type { VisibleSurvey } from '../visible/visible.ts';
import type { RowId } from './table.ts';

const MOST_SKIPPED = 600;
/** More tests than this beside the code would drown the rest, and their names tell them apart anyway. */
const MOST_LOOSE_TESTS = 400;
/** What is ignored or installed differs from one checkout to the next. */
const COMMITTED: readonly AsideReason[] = ['vendored', 'generated', 'minified', 'submodule'];

/** Names a folder in place of its files, where none of the project's own code lies in it. */
function gathered({ files }: VisibleSurvey, paths: string[], inputs: ReadonlySet<string>): string[] {
  const isSpare = (folder: string): boolean =>
    isBeneathAny(folder, inputs) && !inputs.has(folder) && !files.holds(folder, ({ language }) => Boolean(language));
  return [...groupBy(paths, parentOf)].flatMap(([folder, inside]) =>
    inside.length > 1 && folder !== '' && isSpare(folder) ? folder : inside,
  );
}

/** The tests, fixtures, examples and docs among the shipped code. */
function unshipped({ fileCounts, files }: VisibleSurvey, inputs: ReadonlySet<string>): string[] {
  const shipped = new Set(
    fileCounts.filter(({ zone, language }) => zone === 'shipped' && language).map(({ area }) => area),
  );
  // A collection of examples ships nothing, and they are then its source.
  if (shipped.size === 0) return [];
  const withShipped = withFoldersAbove(shipped);
  const others = fileCounts.filter(
    ({ zone, area }) => zone !== 'shipped' && (inputs.has(area) || isBeneathAny(area, inputs)),
  );
  const apart = others.map(({ area }) => area).filter((area) => !withShipped.has(area));
  // An area may be wider than the inputs that it was split into.
  const beside = fileCounts.filter(({ zone, area }) => zone === 'test' && shipped.has(area));
  if (fileCount(beside) > MOST_LOOSE_TESTS) return apart;
  const loose = unique(beside.map(({ area }) => area)).flatMap((area) => [...files.under(area)]);
  const tests = loose.filter(({ zone, language, path }) => zone === 'test' && language && isBeneathAny(path, inputs));
  return [...apart, ...tests.map(({ path }) => path)];
}

/** Folders come first, and shallow paths before deep ones, so that a shortened list keeps what matters. */
export function pathsToSkip(
  id: RowId,
  visible: VisibleSurvey,
  inputs: ReadonlySet<string>,
  except: string[],
): string[] {
  if (id !== 'source-structured' && id !== 'tests' && id !== 'docs') return [];
  const { setAside, contracts } = visible.findings;
  const inside = (found: readonly { path: string }[]): string[] =>
    found.map(({ path }) => path).filter((path) => isBeneathAny(path, inputs));
  // Documentation that a tool wrote is documentation still.
  const aside = inside(
    setAside.filter(({ reason }) => COMMITTED.includes(reason) && !(id === 'docs' && reason === 'generated')),
  );
  const found =
    id === 'source-structured'
      ? [...gathered(visible, aside, inputs), ...unshipped(visible, inputs)]
      : [...aside, ...inside(contracts.filter(({ role }) => role === 'own'))];
  const closed = new Set(except);
  const open = outermost(found).filter((path) => !inputs.has(path) && !closed.has(path) && !isBeneathAny(path, closed));
  const paths = shallowFirst(open.map((path) => ({ path }))).map(({ path }) => path);
  const isFolder = (path: string): boolean => path.endsWith('/');
  return [...paths.filter(isFolder), ...paths.filter((path) => !isFolder(path))].slice(0, MOST_SKIPPED);
}
