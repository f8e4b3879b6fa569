import type { ChangedFile } from '../../hand-over/changes/results.ts';
import { grouped } from '../../text/wording.ts';
import { bad, doubt, faint, good, type Line, STRETCH, wrapped } from '../widgets/line.ts';
import { canBeChosen } from './review.ts';

export interface FileState {
  isChosen: boolean;
  /** Why the last try could not merge it. */
  conflict?: string;
}

function summary({ status, added, removed, isBinary, withheld }: ChangedFile, { isChosen, conflict }: FileState): Line {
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

export function fileLine(file: ChangedFile, state: FileState): Line {
  const mark = state.isChosen ? good('[x] ') : canBeChosen(file) ? '[ ] ' : doubt(' !  ');
  return [mark, file.path, STRETCH, ...summary(file, state)];
}

/** What the reader should know of a file before its diff. */
export function remarksOn(file: ChangedFile, { isChosen, conflict }: FileState, width: number): Line[] {
  const { from, withheld, mayAccept, isBinary } = file;
  const advice = mayAccept ? 'Read it. Space accepts it.' : 'It cannot be applied.';
  return [
    ...(conflict ? wrapped(`✗ Conflict: ${conflict}`, width, 'bad', 2) : []),
    ...(withheld
      ? wrapped(isChosen ? `! Accepted: ${withheld}.` : `! Withheld: ${withheld}. ${advice}`, width, 'doubt', 2)
      : []),
    ...(from ? wrapped(`Moved from ${from}`, width, 'faint') : []),
    ...(isBinary ? wrapped('A binary file, so no lines are shown.', width, 'faint') : []),
  ];
}
