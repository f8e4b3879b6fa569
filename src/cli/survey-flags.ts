import { type Command, InvalidArgumentError } from 'commander';
import { SOURCE_TYPES } from '../decisions/decisions.ts';
import type { SurveyOptions } from '../session/options.ts';
import { withCommonFlags } from './shared-flags.ts';

interface TypedItem {
  flag: 'off-limits' | 'exclude' | 'add';
  text: string;
  reason?: string;
}

export interface SurveyFlags extends Omit<SurveyOptions, 'target' | 'offLimits' | 'exclude' | 'add' | 'ports'> {
  yes?: boolean;
  check?: boolean;
  mcp?: boolean;
  remote?: boolean;
  json?: boolean;
  ports?: string[];
  /** In the order typed, because a reason belongs to the item before it. */
  items: TypedItem[];
}

const repeated = (text: string, earlier: string[] = []): string[] => [...earlier, text];

/** The flags that shape a survey. */
export function withSurveyFlags(command: Command): Command {
  const items: TypedItem[] = [];
  const collect = (flag: TypedItem['flag']) => (text: string) => items.push({ flag, text });
  const giveReason = (reason: string): string => {
    const last = items.at(-1);
    if (!last || last.reason !== undefined)
      throw new InvalidArgumentError('Put each --reason right after the --off-limits item that it explains.');
    last.reason = reason;
    return reason;
  };
  return withCommonFlags(command)
    .setOptionValue('items', items)
    .argument(
      '[target]',
      'a folder, a file, an archive, a git URL[#ref], npm:NAME[@VERSION] or pypi:NAME[@VERSION]',
      '.',
    )
    .option('--workspace <dir>', 'where to write (default: ./workspace)')
    .option(
      '--off-limits <item>',
      'a path or glob in the target, a URL, HOST:PORT, port:5432 or service:NAME; repeatable',
      collect('off-limits'),
    )
    .option('--reason <text>', 'why, for the item before it', giveReason)
    .option('--exclude <types>', `whole source types, comma-separated: ${SOURCE_TYPES.join(', ')}`, collect('exclude'))
    .option('--allow <item>', 'lift an exclusion, of a source type too; repeatable', repeated)
    .option('--gone <item>', 'confirm that what an exclusion matched is gone, and keep it; repeatable', repeated)
    .option(
      '--add <path|url>',
      'another folder, repository, archive or package to scan, or a URL for agents; repeatable',
      collect('add'),
    )
    .option('--note <text>', "a line for the inventory's readers; repeatable, remembered", repeated)
    .option('--remove-note <text>', 'remove the saved note with this text; repeatable', repeated)
    .option('--name <name>', "the product's name, if the detected one is wrong")
    .option('--web', 'look the product up in public services')
    .option('--no-web', 'send nothing (the default without prompts)')
    .option(
      '--ports <list>',
      'ports that may be contacted although the target does not own them',
      (list, earlier: string[] = []) => [...earlier, ...list.split(',')],
    )
    .option('--no-services', 'do not look at ports, processes or containers')
    .option('--history', "add suggestions from Claude Code's usage history to the gap review")
    .option('--dispatch <file>', 'your own roles, skills and priorities, as JSON or YAML; remembered')
    .option('--rules <file>', 'your own tools, as JSON or YAML; remembered');
}
