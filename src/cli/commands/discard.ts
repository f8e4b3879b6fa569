import type { Command } from 'commander';
import { discard } from '../../hand-over/discard.ts';
import type { DiscardOptions } from '../../hand-over/options.ts';
import { counted } from '../../text/wording.ts';
import { type Context, finish } from '../context.ts';
import { withHandOverFlags } from '../shared-flags.ts';

export const examples = {
  'discover discard fix-login': 'remove a copy whose changes were applied',
  'discover discard fix-login --yes': 'remove it with its changes',
};

export const withFlags = (command: Command): Command =>
  withHandOverFlags(command)
    .usage('<copy> [options]')
    .argument('[copy]', 'its name, as discover status lists it')
    .option('-y, --yes', 'remove it even with changes that were not applied');

type DiscardFlags = DiscardOptions & { json?: boolean };

export async function run(context: Context, flags: DiscardFlags, [copy]: string[]): Promise<number> {
  const result = await discard(context, { ...flags, copy });
  const lost = result.changed > 0 ? `, with its changes to ${counted(result.changed, 'file')}` : '';
  return finish(context, flags.json ? result : [`Removed the copy ${result.name}${lost}.`]);
}
