import type { Command } from 'commander';
import { ArgumentError } from '../../system/errors.ts';
import { shellWord } from '../../text/printable.ts';
import type { SyncOptions } from '../../tooling/options.ts';
import { applySync } from '../../tooling/sync/apply.ts';
import { applyUnasked, sync as syncResult, syncStatus, undoLastSync } from '../../tooling/sync/command.ts';
import { needsNudge, syncReport, syncVerdict } from '../../tooling/sync/report.ts';
import { confirm } from '../ask.ts';
import { asLines, type Context, EXIT, finish } from '../context.ts';
import { withToolingFlags } from '../shared-flags.ts';

export const examples = {
  'discover sync': 'show the difference, and ask',
  'discover sync --check': 'in CI: is the list still true?',
};

export const withFlags = (command: Command): Command =>
  withToolingFlags(command)
    .option('--check', 'change nothing, and exit 1 if it differs (also without a terminal)')
    .option('-y, --yes', 'mend it without asking')
    .option('--undo', 'take back the last change')
    .option('--nudge', 'for a hook: one line if there are more than three discrepancies, and otherwise nothing');

type SyncFlags = SyncOptions & { json?: boolean; check?: boolean; nudge?: boolean };

export async function run(context: Context, flags: SyncFlags): Promise<number> {
  const { system, terminal } = context;
  if (flags.nudge) {
    if (flags.yes || flags.undo || flags.json) throw new ArgumentError('--nudge only prints a line. Give it alone.');
    const status = await syncStatus({ ...context, notify: () => {} }, flags);
    return status.file.bytes && needsNudge(status) ? finish(context, [syncVerdict(status)]) : EXIT.done;
  }
  if (flags.check && (flags.yes || flags.undo))
    throw new ArgumentError(`--check writes nothing, and --${flags.undo ? 'undo' : 'yes'} writes. Give one of them.`);
  if (flags.json) {
    const result = await syncResult(context, flags);
    return finish(context, result, result.inSync || flags.undo ? EXIT.done : EXIT.failed);
  }
  if (flags.undo) return finish(context, [await undoLastSync(context, flags)]);

  const status = await syncStatus(context, flags);
  const { path, file } = status;
  const given = (['project', 'workspace'] as const).map((name) =>
    flags[name] === undefined ? '' : ` --${name} ${shellWord(flags[name])}`,
  );
  const command = `discover sync${given.join('')}`;
  context.stdout(asLines(syncReport(status, system.now())));
  if (status.inSync) return EXIT.done;
  if (flags.yes) await applyUnasked(context, status);
  else if (flags.check || !terminal)
    return finish(context, ['', 'Actions', `  Nothing was changed. To apply this, run: ${command} --yes`], EXIT.failed);
  else {
    const isAgreed = await confirm(terminal, `${file.bytes ? 'Update' : 'Create'} ${path}?`);
    if (isAgreed === null) return EXIT.interrupted;
    if (!isAgreed) return finish(context, ['Nothing was changed.'], EXIT.failed);
    await applySync(system, status);
  }
  return finish(context, ['', `${file.bytes ? 'Updated' : 'Created'} ${path}. To go back, run: ${command} --undo`]);
}
