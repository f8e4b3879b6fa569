import type { Command } from 'commander';
import { apply } from '../../hand-over/changes/apply.ts';
import { changesIn } from '../../hand-over/changes/changes.ts';
import type { ApplyOptions } from '../../hand-over/changes/options.ts';
import { applyLines } from '../apply-lines.ts';
import { type Context, EXIT, finish } from '../context.ts';
import { review } from '../review.ts';
import { withHandOverFlags } from '../shared-flags.ts';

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

export async function run(
  context: Context,
  flags: ApplyOptions & { json?: boolean },
  [copy]: string[],
): Promise<number> {
  if (context.terminal && !flags.yes && !flags.json && !flags.undo) {
    const changes = await changesIn(context, { ...flags, copy });
    if (changes.files.length > 0) return review(context, context.terminal, changes, flags);
  }
  const result = await apply(context, { ...flags, copy });
  const status = result.conflicts.length + result.waiting.length > 0 ? EXIT.failed : EXIT.done;
  return finish(context, flags.json ? result : applyLines(result), status);
}
