import type { Command } from 'commander';
import { apply } from '../../hand-over/changes/apply.ts';
import type { ApplyOptions } from '../../hand-over/changes/options.ts';
import type { ApplyResult } from '../../hand-over/changes/results.ts';
import { present } from '../../text/lists.ts';
import { counted } from '../../text/wording.ts';
import { type Context, EXIT, finish, titledList } from '../context.ts';
import { withHandOverFlags } from '../shared-flags.ts';

const MOST_LISTED = 40;

export const examples = {
  'discover apply fix': 'review the changes in the copy called fix, and bring them back',
  'discover apply fix --yes --branch fix-rounding': 'onto a new branch, without asking',
  'discover apply --undo': 'take back the last apply',
};

export const withFlags = (command: Command): Command =>
  withHandOverFlags(command)
    .argument('[copy]', 'its name, as `discover status` lists it')
    .option('-y, --yes', 'apply all that is not withheld, without asking')
    .option('--branch <name>', 'replay its commits on a new branch, and leave your files alone')
    .option('--undo', 'take back the last apply');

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
    applied.length > 0 && !branch && !isUndo && 'To take this back, run `discover apply --undo`.',
  ]);
}

export async function run(
  context: Context,
  flags: ApplyOptions & { json?: boolean },
  [copy]: string[],
): Promise<number> {
  const result = await apply(context, { ...flags, copy });
  const status = result.conflicts.length + result.waiting.length > 0 ? EXIT.failed : EXIT.done;
  return finish(context, flags.json ? result : applyLines(result), status);
}
