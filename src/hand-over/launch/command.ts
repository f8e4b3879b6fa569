import { createHash } from 'node:crypto';
import { dirname, join } from 'node:path';
import { installedAgents, LAUNCHABLE_AGENTS } from '../../agents/agents.ts';
import type { Launch } from '../../agents/launcher.ts';
import type { Caller } from '../../command/caller.ts';
import { planFromWorkspace, resurvey } from '../../session/resurvey.ts';
import { cacheFolder } from '../../system/cache-folder.ts';
import { ArgumentError, causeOf, UserError } from '../../system/errors.ts';
import { replaceFiles, withLock } from '../../system/safe-writes.ts';
import type { System } from '../../system/system.ts';
import { unique } from '../../text/lists.ts';
import { shortList } from '../../text/wording.ts';
import { FINDINGS_INDEX, makeFindingsFolder } from '../../workspace/findings.ts';
import { PACKET_LIST, PACKETS } from '../../workspace/names.ts';
import { restrictionsOf } from '../../workspace/restrictions.ts';
import { MARKDOWN } from '../../workspace/seal.ts';
import { OURS_IN_COPY, refreshCopy } from '../copy/command.ts';
import { handInventory } from '../handed-inventory.ts';
import type { LaunchOptions } from '../options.ts';
import type { Packets } from '../packets/briefs.ts';
import { refreshPackets } from '../packets/command.ts';
import { noteHandedOver } from '../packets/packets.ts';
import { hasPackets } from '../packets/record.ts';
import { enclosureOf } from '../sandbox/enclosure.ts';
import { openingPrompt, taskPrompt } from './opening-prompt.ts';
import { choosePipeline, withPipeline } from './pipelines.ts';
import { protect } from './protection.ts';
import { checkTask, withChosenCopy } from './task.ts';

export interface LaunchResult {
  formatVersion: 1;
  /** The sandbox, and within it the agent. */
  command: string[];
  cwd: string;
  /** The name of the copy that it starts in. */
  copy?: string | undefined;
  /** Only what is added to the user's own. */
  env: Record<string, string>;
  /** What is not stopped. */
  open: string[];
}

export function agentNamed(system: System, name: string): (typeof LAUNCHABLE_AGENTS)[number] {
  const row = LAUNCHABLE_AGENTS.find(({ program }) => program === name);
  if (row && system.programs.isInstalled(name)) return row;
  const installed = installedAgents(system);
  const cause = row
    ? `${row.name} is not installed: there is no ${name} on PATH.`
    : `"${name}" is not one of ${LAUNCHABLE_AGENTS.map(({ program }) => program).join(', ')}.`;
  throw new ArgumentError(
    `${cause} ${installed.length > 0 ? `Installed here: ${installed.join(', ')}.` : 'None of the agents is installed here. Install one, and try again.'}`,
  );
}

function checkChoice({ notify }: Caller, { packets }: Packets, { packet, args = [] }: LaunchOptions): void {
  if (packet === undefined) {
    if (packets.every(({ state }) => state === 'done')) notify('No packet is waiting or stale.');
  } else if (!packets.some(({ id }) => id === packet)) {
    const ids = shortList(
      packets.map(({ id }) => id),
      8,
    );
    throw new ArgumentError(`There is no packet "${packet}". ${PACKET_LIST} in the workspace lists them: ${ids}.`);
  } else if (args.length > 0)
    notify(`Your arguments take the place of our prompt, so tell the agent of the packet ${packet} yourself.`);
}

/** Makes all that the agent needs, from the decisions and the files as they are now, and says how to start it. */
export async function launch(caller: Caller, options: LaunchOptions, willStart = false): Promise<LaunchResult> {
  const { system } = caller;
  const { files } = system;
  const { agent = '', args = [], inPlace: isInPlace = false } = options;
  checkTask(options);
  const pipeline = choosePipeline(caller, options, willStart);
  const plan = await planFromWorkspace(caller, options);
  const row = agentNamed(system, agent);
  const isForTask = (options.task ?? options.copy) !== undefined && options.packet === undefined;
  const surveyed = await resurvey(plan, !isForTask || hasPackets(files, plan.workspace.folder));
  const { target, workspace } = plan;
  const { addedLocations, skillFiles, made } = surveyed.assessment;
  // A task needs no packets, but the briefs that are there already may name what is off-limits by now.
  const packets = isForTask && !hasPackets(files, workspace.folder) ? undefined : await refreshPackets(surveyed);
  if (packets && !isForTask) checkChoice(plan, packets, options);
  const copy = isInPlace
    ? undefined
    : await withChosenCopy(system, workspace, options, (choice) =>
        refreshCopy(surveyed, packets, { ...choice, fullHistory: options.fullHistory }),
      );
  if (packets && !isForTask) await noteHandedOver(files, workspace, surveyed.assessment);
  const task = options.task ?? copy?.task;
  const cwd = copy?.path ?? (target.onlyFile ? dirname(target.path) : target.path);
  const key = createHash('sha256').update(`${workspace.folder}\0${agent}\0${cwd}`).digest('hex').slice(0, 16);
  const folder = join(cacheFolder(system), 'launches', key);
  const rulesFolder = join(folder, 'rules');
  try {
    const findings = makeFindingsFolder(files, workspace);
    const handed = isInPlace
      ? {
          inventory: await handInventory(files, join(folder, 'handed'), surveyed.inventory),
          packets: workspace.pathOf(PACKETS),
        }
      : { inventory: `${OURS_IN_COPY}/${MARKDOWN}`, packets: `${OURS_IN_COPY}/${PACKETS}` };
    const hasFindings = packets?.packets.some(({ state }) => state !== 'waiting');
    const index = isInPlace ? workspace.pathOf(FINDINGS_INDEX) : `${OURS_IN_COPY}/${FINDINGS_INDEX}`;
    const choosePrompt = (): string | undefined => {
      if (args.length > 0 && options.task === undefined) return undefined;
      if (task !== undefined && options.packet === undefined)
        return taskPrompt(task, { ...handed, ...(hasFindings && { index }) }, surveyed.inventory, isInPlace);
      return packets && openingPrompt(handed, options.packet);
    };
    const usual: Launch = {
      cwd,
      isInPlace,
      isSandboxed: true,
      restrictions: restrictionsOf(surveyed.assessment),
      findings,
      readable: [
        ...(isInPlace
          ? [
              dirname(handed.inventory),
              handed.packets,
              ...addedLocations,
              ...(made.made.length > 0 ? [made.location] : []),
            ]
          : []),
        ...unique([...skillFiles.values()].map((file) => dirname(file))),
      ],
      rulesFolder,
      prompt: choosePrompt(),
      args,
    };
    const planned = withPipeline(pipeline, surveyed, usual);
    files.makeFolder(rulesFolder);
    const occupant = { program: agent, ownPaths: row.ownPaths(system) };
    const enclosure = enclosureOf(surveyed, planned, occupant);
    const { prefix, open } = await protect(system, surveyed.assessment, planned, enclosure, {
      noSandbox: options.noSandbox ?? false,
      hasMasks: copy !== undefined && (copy.masked.length > 0 || copy.hasMasksInHistory),
    });
    const start = row.launch(system, { ...planned, isSandboxed: prefix.length > 0 });
    const rules = Object.entries(start.files).map(([name, content]) => ({ path: join(rulesFolder, name), content }));
    if (rules.length > 0) await withLock(files, join(folder, '.lock'), () => replaceFiles(files, rules));
    return {
      formatVersion: 1,
      command: [...prefix, agent, ...start.args],
      cwd,
      copy: copy?.name,
      env: { PWD: cwd, ...start.env },
      open: [...open, ...start.open],
    };
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw new UserError(`Cannot prepare the launch: ${causeOf(error)}. Mend that in ${folder} or ${workspace.folder}.`);
  }
}
