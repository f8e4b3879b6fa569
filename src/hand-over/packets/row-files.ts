import { isOwn } from '../../file-index/tree.ts';
import type { Materials } from '../../inventory/dispatch/materials.ts';
import { MADE_FOR } from '../../inventory/dispatch/replaced.ts';
import { BUILT_IN_TABLE, type RowId } from '../../inventory/dispatch/table.ts';
import type { VisibleFile } from '../../inventory/visible/files.ts';
import { madeFiles } from '../../inventory/visible/made.ts';
import type { VisibleSurvey } from '../../inventory/visible/visible.ts';
import { isProse } from '../../survey/files/detectors/docs.ts';
import { unique } from '../../text/lists.ts';
import { isBeneathAny } from '../../text/paths.ts';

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
