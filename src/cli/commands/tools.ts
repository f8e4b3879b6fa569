import { type Command, InvalidArgumentError, Option } from 'commander';
import { UserError } from '../../system/errors.ts';
import { agentsReport } from '../../tooling/across-agents/report.ts';
import { ARTIFACT_KINDS, type Catalog } from '../../tooling/catalog/artifact.ts';
import { listTools, resultOf } from '../../tooling/catalog/command.ts';
import type { ToolingFinding } from '../../tooling/catalog/finding.ts';
import { checkReport, findingLine, toolsSummary, toolsTable, unreadNotices } from '../../tooling/catalog/report.ts';
import type { ToolsOptions } from '../../tooling/options.ts';
import { syncVerdict } from '../../tooling/sync/report.ts';
import { checkSync } from '../../tooling/sync/status.ts';
import { asLines, type Context, EXIT, finish } from '../context.ts';
import { withToolingFlags } from '../shared-flags.ts';

export const examples = {
  'discover tools --kind skill,hook': 'only the skills and hooks',
  'discover tools --check --no-user': "in CI: does the project's tooling work?",
};

function addKinds(list: string, earlier: string[] = []): string[] {
  const words = list.toLowerCase().split(',');
  const kinds = words.map((word) => word.trim().replace(/(?<!instruction|setting)s$/, ''));
  if (kinds.every((kind) => ARTIFACT_KINDS.some((known) => known === kind))) return [...earlier, ...kinds];
  throw new InvalidArgumentError(`Choose from ${ARTIFACT_KINDS.join(', ')}.`);
}

const CATEGORIES = 'A: plugin files, B: project configuration, F: memory, both: A and B';

export const withFlags = (command: Command): Command =>
  withToolingFlags(command)
    .option('--kind <kinds>', `only these, comma-separated: ${ARTIFACT_KINDS.join(', ')}`, addKinds)
    .addOption(new Option('--category <name>', CATEGORIES).choices(['A', 'B', 'F', 'both']))
    .option('--check', "name the project's tooling that cannot work, and exit 1 if there is any")
    .option('--no-user', 'leave out your own folder, installed plugins and memory');

type ToolsFlags = ToolsOptions & { json?: boolean; check?: boolean };

async function verdictOn({ system }: Context, catalog: Catalog): Promise<string> {
  try {
    return syncVerdict(await checkSync(system, catalog));
  } catch (error) {
    if (error instanceof UserError) return error.message;
    throw error;
  }
}

export async function run(context: Context, flags: ToolsFlags): Promise<number> {
  const listing = await listTools(context, flags);
  const { catalog, artifacts, findings } = listing;
  const agents = flags.kind || flags.category ? [] : listing.agents;
  if (flags.json || flags.check)
    return finish(
      context,
      flags.json ? resultOf(context, listing) : checkReport(findings),
      flags.check && findings.some(({ fails }) => fails) ? EXIT.failed : EXIT.done,
    );
  const { project } = catalog;
  const isWarnedOf = ({ path, message }: ToolingFinding): boolean =>
    artifacts.some((it) => it.path === path && it.warnings.some((warning) => warning.includes(message)));
  const notes = findings.filter((it) => !isWarnedOf(it)).map((it) => `  ${findingLine(it)}`);
  const verdict = await verdictOn(context, catalog);
  if (artifacts.length > 0 && context.terminal) {
    const { browseTools } = await import('../../wizard/tooling/browser.tsx');
    const ending = await browseTools(context.terminal, context.system.env, {
      project,
      artifacts,
      agents,
      findings,
      verdict,
    });
    if (ending === 'interrupted') return EXIT.interrupted;
  } else if (artifacts.length > 0)
    context.stdout(
      asLines([
        ...toolsTable(artifacts),
        '',
        ...agentsReport(agents),
        ...(notes.length > 0 ? ['Findings:', ...notes, ''] : []),
      ]),
    );
  const isInTable = ({ subject, reason }: Catalog['unknown'][number]): boolean =>
    !context.terminal && artifacts.some(({ path, warnings }) => path === subject && warnings.includes(reason));
  context.notify(...unreadNotices(catalog.unknown.filter((problem) => !isInTable(problem))));
  const nothing =
    catalog.entries.length > 0
      ? 'No artifact is of that kind or category.'
      : `No agent tooling was found for ${project}. To look at another folder, give --project.`;
  return finish(context, [artifacts.length > 0 ? toolsSummary(artifacts) : nothing, verdict]);
}
