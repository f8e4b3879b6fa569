import type { UsageAnalysis, UsageOptions } from '../agents/usage/analysis.ts';
import { balance, dataSummary, usageJson, usageMarkdown, whyNoBloat } from '../reports/agents/usage.ts';
import { surveyUsage } from '../survey/usage.ts';
import { asJson } from '../text/json.ts';
import { present } from '../text/lists.ts';
import { asLines, type Context, EXIT, notify } from './context.ts';
import { projectFolder, typedToAbsolute } from './typed-paths.ts';

export interface UsageFlags extends Pick<UsageOptions, 'allProjects' | 'maxSessions'> {
  project?: string;
  json?: boolean;
  catalog?: string[];
}

/** `discover usage` */
export async function usage(context: Context, flags: UsageFlags): Promise<number> {
  const { system, terminal } = context;
  const { allProjects, maxSessions } = flags;
  const project = projectFolder(context, flags.project);
  const catalogs = flags.catalog?.map((typed) => typedToAbsolute(context, typed));
  const analyse = (options: UsageOptions = {}): Promise<UsageAnalysis> =>
    surveyUsage(system, project, { allProjects, maxSessions, catalogs, ...options });
  if (!terminal || flags.json) {
    const analysis = await analyse();
    if (flags.json && analysis.activity.sessions.found === 0)
      notify(context, `No usage history was found for ${project}.`);
    context.stdout(flags.json ? asJson(usageJson(analysis)) : usageMarkdown(analysis));
    return EXIT.done;
  }
  const { reviewUsage } = await import('../wizard/agents/usage-review.tsx');
  const ending = await reviewUsage(terminal, system, project, analyse);
  if (ending === 'interrupted') return EXIT.interrupted;
  if (ending === 'left') return EXIT.done;
  const hint = 'For the whole report as Markdown: discover usage > usage.md';
  context.stdout(asLines(present([...dataSummary(ending), whyNoBloat(ending), balance(ending), hint])));
  return EXIT.done;
}
