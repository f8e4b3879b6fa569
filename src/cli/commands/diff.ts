import type { Command } from 'commander';
import { changesIn, diffResult } from '../../hand-over/changes/changes.ts';
import type { DiffOptions } from '../../hand-over/changes/options.ts';
import { shortList } from '../../text/wording.ts';
import { type Context, EXIT, finish } from '../context.ts';
import { review } from '../review.ts';
import { withHandOverFlags } from '../shared-flags.ts';

export const examples = {
  'discover diff fix': 'what was changed in the copy called fix',
  'discover diff fix > fix.patch': 'as a patch for git apply',
};

export const withFlags = (command: Command): Command =>
  withHandOverFlags(command).argument('[copy]', 'its name, as `discover status` lists it');

export async function run(
  context: Context,
  flags: DiffOptions & { json?: boolean },
  [copy]: string[],
): Promise<number> {
  const changes = await changesIn(context, { ...flags, copy });
  if (flags.json) return finish(context, diffResult(changes));
  if (context.terminal && changes.files.length > 0) return review(context, context.terminal, changes, flags);
  const { text, meetingSecrets } = changes.patch();
  // Byte for byte, or git would not take it.
  context.stdout(text);
  if (changes.files.length === 0) context.notify(`Nothing has changed in ${changes.copy.name}.`);
  for (const { path, withheld } of changes.files) if (withheld) context.notify(`${path} is withheld: ${withheld}.`);
  if (meetingSecrets.length > 0)
    context.notify(
      `A secret is masked in or beside the changes to ${shortList(meetingSecrets, 5)}. Make those by hand if you use this as a patch.`,
    );
  return EXIT.done;
}
