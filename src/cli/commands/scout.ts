import type { Command } from 'commander';
import type { ScoutOptions } from '../../tooling/options.ts';
import { runScout, type ScoutOutcome, scout as scoutResult } from '../../tooling/scout/command.ts';
import { auditReport, findingReport, listingReport, verificationReport } from '../../tooling/scout/report.ts';
import { SCOUTED_AGENTS } from '../../tooling/scout/sources/agent-skills.ts';
import { ask } from '../ask.ts';
import { asLines, type Context, EXIT, finish } from '../context.ts';
import { withCatalogFlag, withToolingFlags } from '../shared-flags.ts';

export const examples = {
  'discover scout "verify a webhook"': 'which skill does this task lack?',
  'discover scout --audit tasks.txt': 'judge a task on each line',
};

export const withFlags = (command: Command): Command =>
  withCatalogFlag(withToolingFlags(command))
    .argument('[task...]', 'what you want to do, in your own words')
    .option('--agent <name>', `judge what this agent has, and give its install command: ${SCOUTED_AGENTS.join(', ')}`)
    .option('--pick <id>', 'the verdict and the install command for the one that you choose')
    .option('--list', 'list what is installed, and what the catalogs hold')
    .option('--audit <file>', 'judge a task on each line, and add the gaps to skill-gaps.jsonl')
    .option('--verify', 'check every line and id of skill-gaps.jsonl, and exit 1 if one is wrong')
    .option('--log-procedure <text>', 'add the steps that were done to .discover/automation-gaps.md')
    .option(
      '--verdict <verdict>',
      'for --log-procedure: covered-installed, covered-catalog, covered-agent, proposed-accepted or proposed-declined',
    );

type ScoutFlags = ScoutOptions & { json?: boolean };

async function answerTask(context: Context, { finding, choose }: ScoutOutcome & { job: 'task' }): Promise<number> {
  if (finding.verdict !== 'AMBIGUOUS' || !context.terminal) return finish(context, findingReport(finding));
  const ids = finding.candidates.slice(0, 2).map(({ id }) => id);
  const numbered = ['', ...ids.map((id, index) => `  ${index + 1}  ${id}`)];
  context.stdout(asLines([...findingReport({ ...finding, advice: undefined }), ...numbered]));
  const choice = await ask(context.terminal, 'Which fits? [1, 2, or Enter for neither]', (typed) =>
    ids.find((id, index) => typed === id || typed === String(index + 1)),
  );
  if (choice === null) return EXIT.interrupted;
  return finish(context, ['', ...(choice ? findingReport(choose(choice)) : ['Say more, and ask again.'])]);
}

export async function run(context: Context, flags: ScoutFlags, words: string[]): Promise<number> {
  const options = { ...flags, task: words.length > 0 ? words.join(' ') : undefined };
  if (flags.json) {
    const result = await scoutResult(context, options);
    return finish(context, result, 'valid' in result && !result.valid ? EXIT.failed : EXIT.done);
  }
  const outcome = await runScout(context, options);
  if (outcome.job === 'task') return answerTask(context, outcome);
  if (outcome.job === 'list') return finish(context, listingReport([...outcome.installed, ...outcome.catalog]));
  if (outcome.job === 'verify')
    return finish(
      context,
      verificationReport(outcome.verification),
      outcome.verification.problems.length > 0 ? EXIT.failed : EXIT.done,
    );
  if (outcome.job === 'audit') return finish(context, auditReport(outcome.audited, outcome.gaps));
  return finish(context, [`Added to ${outcome.log}.`]);
}
