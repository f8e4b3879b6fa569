import { isOwn } from '../../file-index/tree.ts';
import type { Materials } from '../../inventory/dispatch/materials.ts';
import { BUILT_IN_TABLE, type RowId } from '../../inventory/dispatch/table.ts';
import type { VisibleFile } from '../../inventory/visible/files.ts';
import { madeFiles } from '../../inventory/visible/made.ts';
import type { VisibleSurvey } from '../../inventory/visible/visible.ts';
import { isProse } from '../../survey/files/detectors/docs.ts';
import type { MadeSource } from '../../survey/made.ts';
import { unique } from '../../text/lists.ts';
import { isBeneathAny } from '../../text/paths.ts';

const MADE_FOR: Partial<Record<RowId, MadeSource['kind']>> = {
  'source-structured': 'source-map',
  'derived-beautified': 'beautify',
  'derived-decompiled': 'unpack',
};

/** Which of the files in a row's folders are the row's. */
function testFor(id: RowId, { fileCounts }: VisibleSurvey): (file: VisibleFile) => boolean {
  if (id === 'tests') return ({ suite }) => suite !== undefined;
  if (id !== 'source-structured') return (file) => !file.language && !file.suite && isProse(file);
  const shipsCode = fileCounts.some(({ language, zone }) => language && zone === 'shipped');
  return ({ language, zone }) =>
    language !== undefined && (shipsCode ? zone === 'shipped' : zone === 'example' || zone === 'docs');
}

/** Every file that a row's agent is to read. The inputs of a row that runs something or asks git are no reading. */
export function filesOfRow(id: RowId, visible: VisibleSurvey, { byRow, closed }: Materials): string[] {
  if (['runtime', 'visual', 'git-history'].includes(BUILT_IN_TABLE[id].sourceType)) return [];
  const isRows = testFor(id, visible);
  const added = new Set(visible.additions.filter(({ role }) => role).map(({ item }) => item));
  const found = byRow[id].paths.flatMap((input) => {
    if (!input.endsWith('/')) return visible.files.file(input) ?? [];
    const isWanted = added.has(input) ? (file: VisibleFile) => file.language !== undefined || isProse(file) : isRows;
    return [...visible.files.under(input === './' ? '' : input)].filter((file) => isOwn(file.zone) && isWanted(file));
  });
  const isClosed = new Set(closed);
  const open = found.filter(
    ({ path, isSecret }) => !isSecret && (closed.length === 0 || !(isClosed.has(path) || isBeneathAny(path, isClosed))),
  );
  const kind = MADE_FOR[id];
  return unique([...open.map(({ path }) => path), ...(kind ? madeFiles(visible.made, kind).keys() : [])]);
}

/** A bundle is read once: as its recovered sources, else beautified, else as it is. `rows` are those that are on. */
export function replacedFiles(
  visible: VisibleSurvey,
  materials: Materials,
  rows: RowId[],
): (row: RowId, path: string) => boolean {
  const { path: folder, made } = visible.made;
  const madeOf = (row: RowId): MadeSource[] =>
    made.filter(
      ({ kind, files }) => rows.includes(row) && kind === MADE_FOR[row] && files.some((file) => !file.isThirdParty),
    );
  const recovered = new Set(madeOf('source-structured').map(({ from }) => from.replace(/\.map$/, '')));
  const beautified = madeOf('derived-beautified');
  const replaced = new Set([
    ...recovered,
    ...beautified.flatMap(({ from, files }) => [
      from,
      ...(recovered.has(from) ? files.map(({ place }) => folder + place) : []),
    ]),
  ]);
  const bundles = new Set(rows.includes('source-bundled') ? materials.byRow['source-bundled'].paths : []);
  return (row, path) =>
    row === 'derived-beautified'
      ? replaced.has(path) || bundles.has(path)
      : row === 'source-bundled' && replaced.has(path);
}
