// Starts another tool's analysis on our plan. There is one: greenfield, a plugin of Claude Code.

import { dirname, join } from 'node:path';
import { claudeCode } from '../../agents/agents.ts';
import type { Launch } from '../../agents/launcher.ts';
import { absoluteFor, type Caller } from '../../command/caller.ts';
import { BUILT_IN_SUPPLIER } from '../../inventory/dispatch/table.ts';
import type { Resurvey } from '../../session/resurvey.ts';
import { cacheFolder } from '../../system/cache-folder.ts';
import { ArgumentError } from '../../system/errors.ts';
import { realPathOf } from '../../system/files.ts';
import { present } from '../../text/lists.ts';
import { shellWord } from '../../text/printable.ts';
import { isActive, qualifiedName } from '../../tooling/catalog/artifact.ts';
import { readCatalog } from '../../tooling/catalog/catalog.ts';
import { makePipelineFolder, suitsPipeline } from '../../workspace/pipeline-files.ts';
import { MARKDOWN, OUTPUTS } from '../../workspace/seal.ts';
import { DECISIONS } from '../../workspace/workspace.ts';
import { OURS_IN_COPY } from '../copy/command.ts';
import type { LaunchOptions } from '../options.ts';

const { plugin: GREENFIELD, marketplace, repository } = BUILT_IN_SUPPLIER;
const COMMAND = `${GREENFIELD}:analyze`;
const PLUGIN_DIR = '--plugin-dir';

export interface Pipeline {
  /** The folder of its skills, which do not load. Undefined when the plugin was not found. */
  skills: string | undefined;
  args: string[];
  /** The user's own prompt. */
  request: string | undefined;
}

/** Claude Code takes one prompt, and starts in the copy, where a relative path means something else. */
function readArguments(caller: Caller, typed: string[]): Omit<Pipeline, 'skills'> & { plugins: string[] } {
  const split = typed.flatMap((arg) =>
    arg.startsWith(`${PLUGIN_DIR}=`) ? [PLUGIN_DIR, arg.slice(PLUGIN_DIR.length + 1)] : arg,
  );
  const args = split.map((arg, at) => (split[at - 1] === PLUGIN_DIR ? absoluteFor(caller, arg) : arg));
  const plugins = args.filter((_, at) => args[at - 1] === PLUGIN_DIR);
  const at = args.findIndex((arg, at) => !arg.startsWith('-') && ['-p', '--print'].includes(args[at - 1] ?? '-p'));
  return { plugins, args: at < 0 ? args : args.toSpliced(at, 1), request: args[at] };
}

/** A launch loads only the user's own settings, so a plugin that is installed for one project does not count. */
function installedFolder({ system }: Caller): string | undefined {
  const { entries } = readCatalog(system, cacheFolder(system), { onlyInstalled: true });
  const command = entries.find((entry) => isActive(entry) && qualifiedName(entry) === COMMAND);
  return command && dirname(dirname(command.inner.file));
}

/** Checks the options, before anything is made. Without the plugin, a launch can be printed but not started. */
export function choosePipeline(
  caller: Caller,
  options: LaunchOptions & { packet?: string },
  willStart: boolean,
): Pipeline | undefined {
  const { pipeline, agent, packet, inPlace } = options;
  if (pipeline === undefined) return undefined;
  if (pipeline !== GREENFIELD) throw new ArgumentError(`There is no pipeline "${pipeline}". Choose ${GREENFIELD}.`);
  if (agent !== 'claude')
    throw new ArgumentError(`${GREENFIELD} is a plugin of Claude Code. Launch claude, or leave the pipeline out.`);
  if (packet !== undefined || inPlace)
    throw new ArgumentError(
      (option) =>
        `${GREENFIELD} works through the whole allowed copy. Leave out ${option('pipeline')} or ${option(inPlace ? 'inPlace' : 'packet')}.`,
    );
  const { plugins, ...words } = readArguments(caller, options.args ?? []);
  const has = (folder: string, path: string): boolean => caller.system.files.stat(join(folder, path)) !== undefined;
  // A plugin may also be given as an archive, into which we do not look.
  const isGiven = plugins.some((path) => caller.system.files.stat(path)?.isFile());
  const folder = plugins.find((path) => has(path, 'commands/analyze.md')) ?? installedFolder(caller);
  if (!folder && !isGiven) {
    const absent = `The plugin ${GREENFIELD} is not installed and enabled for your user. In Claude Code, run ${claudeCode.commands.addMarketplace(repository)} and ${claudeCode.commands.installPlugin(`${GREENFIELD}@${marketplace}`)}, or pass on ${PLUGIN_DIR} with its folder.`;
    if (willStart) throw new ArgumentError(absent);
    caller.notify(absent);
  }
  return { ...words, skills: folder && join(folder, 'skills') };
}

/** The launch, changed to start the pipeline. */
export function withPipeline(pipeline: Pipeline | undefined, { plan, assessment }: Resurvey, launch: Launch): Launch {
  if (!pipeline) return launch;
  const { skills, args, request } = pipeline;
  const { system, workspace, target } = plan;
  const isTaken = !suitsPipeline(system.files, workspace.folder, target.path);
  const folder = isTaken ? join(launch.findings, GREENFIELD) : workspace.folder;
  makePipelineFolder(system.files, folder);
  if (isTaken) plan.notify(`The workspace holds files of your own, so ${GREENFIELD} writes to ${folder}`);
  const inventory = join(launch.cwd, OURS_IN_COPY, MARKDOWN);
  const excluded = [...assessment.excludedTypes].join(',');
  const command = [
    `/${COMMAND}`,
    shellWord(launch.cwd),
    '--workspace',
    shellWord(folder),
    excluded && `--exclude ${excluded}`,
  ];
  const prompt = present([
    present(command).join(' '),
    'The line above holds the arguments. Discovery and negotiation (steps 2a and 2b) are done: dispatch no discovery agent.',
    `The agreed inventory is ${shellWord(inventory)}. Read it wherever the steps say workspace/inventory.md, and write no inventory of your own.`,
    'The approved sources are the rows of its dispatch mapping. Keep to its exclusions, and pass them on to every agent.',
    `Elsewhere, workspace/ means ${shellWord(folder)}. If it has no workspace.json, start afresh.`,
    skills && `The plugin's skills may not load. Tell each agent to read its skill as NAME.md in ${shellWord(skills)}.`,
    request,
  ]).join('\n');
  const ours = [...OUTPUTS, DECISIONS].filter((name) => workspace.has(name));
  return {
    ...launch,
    prompt,
    args,
    findings: folder,
    readable: present([...launch.readable, skills]),
    readOnly: [inventory, ...ours.map((name) => realPathOf(system.files, workspace.pathOf(name)))],
  };
}
