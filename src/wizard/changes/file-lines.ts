import { grouped } from '../../text/wording.ts';
import { bad, doubt, faint, good, type Line, STRETCH, wrapped } from '../widgets/line.ts';
import { canBeChosen, type ReviewedFile } from './review.ts';

export interface FileState {
  isChosen: boolean;
  /** Why the last try could not merge it. */
  conflict?: string;
}

function summary(
  { status, added, removed, isBinary, withheld }: ReviewedFile,
  { isChosen, conflict }: FileState,
): Line {
  if (conflict) return [bad('conflict')];
  if (withheld) return [doubt(isChosen ? 'accepted' : 'withheld')];
  if (status === 'deleted') return [bad('deleted')];
  const word = status === 'added' ? 'new' : status === 'renamed' ? 'moved' : isBinary && 'binary';
  const parts = [
    word && faint(word),
    added > 0 && good(`+${grouped(added)}`),
    removed > 0 && bad(`−${grouped(removed)}`),
  ];
  return parts.filter(Boolean).flatMap((part, place) => [place > 0 && ' ', part]);
}

export function fileLine(file: ReviewedFile, state: FileState): Line {
  const mark = state.isChosen ? good('[x] ') : canBeChosen(file) ? '[ ] ' : doubt(' !  ');
  return [mark, file.path, STRETCH, ...summary(file, state)];
}

/** What the reader should know of a file before its diff. */
export function remarksOn(file: ReviewedFile, { isChosen, conflict }: FileState, diff: string, width: number): Line[] {
  const { from, withheld, mayAccept, isBinary } = file;
  const [, before, after] = /^old mode \d*(\d{3})\nnew mode \d*(\d{3})$/m.exec(diff.slice(0, 2000)) ?? [];
  const advice = mayAccept ? 'Read it. Space accepts it.' : 'It cannot be applied.';
  const reason = withheld?.replace(/\.$/, '');
  return [
    ...(conflict ? wrapped(`✗ Conflict: ${conflict}`, width, 'bad', 2) : []),
    ...(reason
      ? wrapped(isChosen ? `! Accepted: ${reason}.` : `! Withheld: ${reason}. ${advice}`, width, 'doubt', 2)
      : []),
    ...(from ? wrapped(`Moved from ${from}`, width, 'faint') : []),
    ...(after ? wrapped(`Its mode changes from ${before} to ${after}.`, width, 'faint') : []),
    ...(/^new file mode 120000$/m.test(diff.slice(0, 2000)) ? wrapped('A link to:', width, 'faint') : []),
    ...(isBinary ? wrapped('A binary file, so no lines are shown.', width, 'faint') : []),
  ];
}
