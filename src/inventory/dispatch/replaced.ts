import type { MadeSource } from '../../survey/made.ts';
import { madeFiles } from '../visible/made.ts';
import type { VisibleSurvey } from '../visible/visible.ts';
import type { Materials } from './materials.ts';
import type { RowId } from './table.ts';

export const MADE_FOR: Partial<Record<RowId, MadeSource['kind']>> = {
  'source-structured': 'source-map',
  'derived-beautified': 'beautify',
  'derived-decompiled': 'unpack',
};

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

/** Those of the rows that are on whose every file is sent in another form. */
export function replacedRows(visible: VisibleSurvey, materials: Materials, rows: RowId[]): RowId[] {
  if (visible.made.made.length === 0) return [];
  const isReplaced = replacedFiles(visible, materials, rows);
  return rows.filter((id) => {
    const { paths, pending = [] } = materials.byRow[id];
    const files = id === 'derived-beautified' ? [...pending, ...madeFiles(visible.made, 'beautify').keys()] : paths;
    return files.length > 0 && files.every((path) => isReplaced(id, path));
  });
}
