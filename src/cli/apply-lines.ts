import type { ApplyResult } from '../hand-over/changes/results.ts';
import { present } from '../text/lists.ts';
import { shellWord } from '../text/printable.ts';
import { counted } from '../text/wording.ts';
import { titledList } from './context.ts';

const MOST_LISTED = 40;

function nextStep({ copy, conflicts, isUndo }: ApplyResult): string | false {
  if (conflicts.length === 0) return false;
  return isUndo
    ? 'Take your later edits out of those files, or move the files away, and run this again.'
    : `Make each of those files the same on both sides and run this again, or leave them out on the review screen. Or run \`discover apply ${copy} --branch NAME\`, and merge that branch with git.`;
}

export function applyLines(result: ApplyResult): string[] {
  const { applied, waiting, conflicts, withheld, branch, isUndo } = result;
  const reasoned = (rows: typeof withheld): string[] => rows.map(({ path, reason }) => `${path}: ${reason}`);
  const files = counted(applied.length, 'file');
  const done = isUndo
    ? `Put back ${files}:`
    : branch
      ? `The new branch ${branch} changes ${files}:`
      : `Applied ${files}:`;
  return present([
    ...titledList(done, applied, MOST_LISTED),
    ...titledList(`Ready to apply, ${counted(waiting.length, 'file')}:`, waiting, MOST_LISTED),
    ...titledList('Withheld:', reasoned(withheld), Infinity),
    ...titledList(
      `Nothing was written, because of ${counted(conflicts.length, 'conflict')}:`,
      reasoned(conflicts),
      Infinity,
    ),
    applied.length + waiting.length + conflicts.length === 0 && `There is nothing to ${isUndo ? 'put back' : 'apply'}.`,
    nextStep(result),
    waiting.length > 0 && conflicts.length === 0 && 'Nothing was written. Add --yes to apply them.',
    applied.length > 0 && branch && `Your files are as they were. To merge it, run \`git merge ${shellWord(branch)}\`.`,
    applied.length > 0 && !branch && !isUndo && 'To take this back, run `discover apply --undo`.',
  ]);
}
