import { balance, dataSummary, usageMarkdown, whyNoBloat } from '../reports/agents/usage.ts';
import type { UsageOptions } from '../session/options.ts';
import { planUsage, usage as usageResult } from '../session/usage.ts';
import { asJson } from '../text/json.ts';
import { present } from '../text/lists.ts';
import { asLines, type Context, EXIT } from './context.ts';

export type UsageFlags = UsageOptions & { json?: boolean };

/** `discover usage` */
export async function usage(context: Context, flags: UsageFlags): Promise<number> {
  const { system, terminal } = context;
  const { project, analyse } = planUsage(context, flags);
  if (!terminal || flags.json) {
    context.stdout(flags.json ? asJson(await usageResult(context, flags)) : usageMarkdown(await analyse()));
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
