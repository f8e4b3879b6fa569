import type { Command } from 'commander';
import { ArgumentError } from '../../system/errors.ts';
import { asJson } from '../../text/json.ts';
import { shellWord } from '../../text/printable.ts';
import type { SyncOptions } from '../../tooling/options.ts';
import { applySync } from '../../tooling/sync/apply.ts';
import { applyUnasked, sync as syncResult, syncStatus, undoLastSync } from '../../tooling/sync/command.ts';
import { needsNudge, syncReport, syncVerdict } from '../../tooling/sync/report.ts';
import { confirm } from '../ask.ts';
import { asLines, type Context, EXIT } from '../context.ts';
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
  const finish = (status: number, ...lines: string[]): number => {
    context.stdout(asLines(lines));
    return status;
  };
  if (flags.nudge) {
    if (flags.yes || flags.undo || flags.json) throw new ArgumentError('--nudge only prints a line. Give it alone.');
    const status = await syncStatus({ ...context, notify: () => {} }, flags);
    return status.file.bytes && needsNudge(status) ? finish(EXIT.done, syncVerdict(status)) : EXIT.done;
  }
  if (flags.check && (flags.yes || flags.undo))
    throw new ArgumentError(`--check writes nothing, and --${flags.undo ? 'undo' : 'yes'} writes. Give one of them.`);
  if (flags.json) {
    const result = await syncResult(context, flags);
    context.stdout(asJson(result));
    return result.inSync || flags.undo ? EXIT.done : EXIT.failed;
  }
  if (flags.undo) return finish(EXIT.done, await undoLastSync(context, flags));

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
    return finish(EXIT.failed, '', 'Actions', `  Nothing was changed. To apply this, run: ${command} --yes`);
  else {
    const isAgreed = await confirm(terminal, `${file.bytes ? 'Update' : 'Create'} ${path}?`);
    if (isAgreed === null) return EXIT.interrupted;
    if (!isAgreed) return finish(EXIT.failed, 'Nothing was changed.');
    await applySync(system, status);
  }
  return finish(EXIT.done, '', `${file.bytes ? 'Updated' : 'Created'} ${path}. To go back, run: ${command} --undo`);
}
