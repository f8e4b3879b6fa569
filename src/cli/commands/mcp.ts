import type { Command } from 'commander';
import { ArgumentError } from '../../system/errors.ts';
import { type Context, EXIT } from '../context.ts';
import { type SurveyFlags, withSurveyFlags } from '../survey-flags.ts';
import { surveyOptions } from '../survey-options.ts';

export const examples = {
  'claude mcp add discover -- discover mcp': 'give it to Claude Code',
  'discover mcp --web --remote': 'let agents look up and fetch',
};

export function withFlags(command: Command): Command {
  withSurveyFlags(command).option('--remote', 'let agents name git URLs and packages');
  // These are taken only so that their refusal can give the reason.
  for (const option of command.options) option.hideHelp(/^(off-limits|exclude|allow|json)$/.test(option.name()));
  return command;
}

export async function run(context: Context, flags: SurveyFlags, [target]: string[]): Promise<number> {
  const settings = surveyOptions(target === '.' ? undefined : target, flags);
  if (settings.allow || settings.offLimits?.length || flags.check)
    throw new ArgumentError(
      'The MCP server takes no --off-limits, --exclude, --allow or --check. Settle what is off-limits with discover itself; the server keeps to that.',
    );
  (await import('../../mcp/server.ts')).serve(context, settings, flags.remote === true);
  return EXIT.done;
}
