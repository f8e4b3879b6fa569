import type { Command } from 'commander';

export function withCommonFlags(command: Command): Command {
  return command
    .option('--project <dir>', 'the folder whose agent tooling is meant (default: this one)')
    .option('--json', 'print the result as JSON');
}

export function withHandOverFlags(command: Command): Command {
  return withCommonFlags(command).option(
    '--workspace <dir>',
    'the folder that holds the inventory (default: ./workspace)',
  );
}

export function withToolingFlags(command: Command): Command {
  return withCommonFlags(command).option(
    '--workspace <dir>',
    "keep to the exclusions there (default: the project's workspace)",
  );
}

export function withCatalogFlag(command: Command): Command {
  return command.option(
    '--catalog <path|url>',
    'also search this marketplace, folder of skills, JSON list or git URL (repeatable)',
    (path: string, earlier: string[] = []) => [...earlier, path],
  );
}
