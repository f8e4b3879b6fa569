import type { Command } from 'commander';
import { copy } from '../../hand-over/copy/command.ts';
import type { CopyOptions } from '../../hand-over/options.ts';
import { present } from '../../text/lists.ts';
import { counted, shortList } from '../../text/wording.ts';
import { type Context, finish } from '../context.ts';
import { withHandOverFlags } from '../shared-flags.ts';

export const examples = {
  'discover make copy': 'the shared one, in your data folder',
  'discover make copy --copy fix-login': 'one of its own for a piece of work',
  'discover make copy ../orders-copy': 'in a folder of your choice',
};

export const withFlags = (command: Command): Command =>
  withHandOverFlags(command)
    .argument('[folder]', 'where (default: in your data folder)')
    .option('--copy <name>', 'make or refresh the copy of that name (default: the shared one)')
    .option('--full-history', 'take the time to copy every commit of a long history');

type CopyFlags = CopyOptions & { json?: boolean };

export async function run(context: Context, flags: CopyFlags, [folder]: string[]): Promise<number> {
  const result = await copy(context, { ...flags, folder });
  const { path, files, leftOut } = result;
  const lines = present([
    `The allowed copy is in ${path} (${counted(files, 'file')}).`,
    leftOut.length > 0 && `Left out: ${shortList(leftOut, 8)}`,
  ]);
  return finish(context, flags.json ? result : lines);
}
