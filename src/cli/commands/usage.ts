import { type Command, InvalidArgumentError } from 'commander';
import { ArgumentError } from '../../system/errors.ts';
import { present } from '../../text/lists.ts';
import { shellWord } from '../../text/printable.ts';
import { redactAll } from '../../text/secrets/redact.ts';
import type { UsageOptions } from '../../tooling/options.ts';
import { applyChange } from '../../tooling/usage/change.ts';
import { planUsage, undoUsageChange, usageChange, usage as usageResult } from '../../tooling/usage/command.ts';
import { coverageRemark, dataSummary, savingOf, usageMarkdown, whyNoBloat } from '../../tooling/usage/report.ts';
import { confirm } from '../ask.ts';
import { asLines, type Context, EXIT, finish } from '../context.ts';
import { withCatalogFlag, withToolingFlags } from '../shared-flags.ts';

export const examples = {
  'discover usage > usage.md': 'the whole report, as Markdown',
  'discover usage --apply bloat': 'switch off all that is unused',
};

function positiveCount(text: string): number {
  if (/^0*[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a whole number from 1 up.');
}

export const withFlags = (command: Command): Command =>
  withCatalogFlag(withToolingFlags(command))
    .option('--max-sessions <n>', 'read only the newest sessions (default: all)', positiveCount)
    .option('--all-projects', "read every project's transcripts")
    .option(
      '--apply <id...>',
      'show the change that carries out a suggestion, and ask; "bloat" names all that is unused',
    )
    .option('-y, --yes', 'apply it without asking')
    .option('--undo', 'take back the last change');

type UsageFlags = UsageOptions & { json?: boolean; apply?: string[]; undo?: boolean; yes?: boolean };

async function apply(context: Context, flags: UsageFlags, ids: string[]): Promise<number> {
  const change = await usageChange(context, flags, ids);
  const paths = change.files.map(({ path }) => path);
  const { json, yes, project } = flags;
  const result = { formatVersion: 1, applied: false, paths, diff: change.diff, savedTokens: change.savedTokens };
  const end = (applied: boolean, line: string): number =>
    finish(context, json ? { ...result, applied } : ['', line], applied ? EXIT.done : EXIT.failed);
  if (!json) context.stdout(asLines(present([...change.diff, savingOf(change)])));
  if (!yes) {
    if (json || !context.terminal) return end(false, 'Nothing was changed. To apply this, add --yes.');
    const isAgreed = await confirm(context.terminal, `Write ${paths.join(' and ')}?`);
    if (isAgreed === null) return EXIT.interrupted;
    if (!isAgreed) return end(false, 'Nothing was changed.');
  }
  await applyChange(context.system, change);
  const where = project === undefined ? '' : ` --project ${shellWord(project)}`;
  return end(true, `Wrote ${paths.join(' and ')}. To go back, run: discover usage${where} --undo`);
}

export async function run(context: Context, flags: UsageFlags): Promise<number> {
  const { system, terminal } = context;
  if (flags.apply && flags.undo)
    throw new ArgumentError('--apply makes a change, and --undo takes one back. Give one of them.');
  if (flags.apply) return apply(context, flags, flags.apply);
  if (flags.undo) {
    const paths = await undoUsageChange(context, flags);
    const line = `Took back the last change to ${paths.join(' and ')}.`;
    return finish(context, flags.json ? { formatVersion: 1, paths } : [line]);
  }
  if (flags.yes) throw new ArgumentError('--yes agrees to a change. Name one with --apply ID.');
  const { project, analyse } = planUsage(context, flags);
  if (flags.json) return finish(context, await usageResult(context, flags));
  if (!terminal) {
    context.stdout(usageMarkdown(redactAll(await analyse(), 'path')));
    return EXIT.done;
  }
  const { reviewUsage } = await import('../../wizard/tooling/usage-review.tsx');
  const ending = await reviewUsage(terminal, system, project, analyse);
  if (ending === 'interrupted') return EXIT.interrupted;
  if (ending === 'left') return EXIT.done;
  const hint = 'For the whole report as Markdown: discover usage > usage.md';
  return finish(context, present([...dataSummary(ending), whyNoBloat(ending), coverageRemark(ending), hint]));
}
