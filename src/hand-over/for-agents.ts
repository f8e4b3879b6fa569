// What an agent may ask for. It can narrow what the user allowed, and never widen it.
import { join } from 'node:path';
import { absoluteFor, type Caller } from '../command/caller.ts';
import { addedOrigin } from '../decisions/additions.ts';
import type { Exclusion } from '../decisions/decisions.ts';
import { exclude } from '../decisions/edits.ts';
import { parseGlob } from '../decisions/items.ts';
import { isClosedUrl, scopeOf } from '../decisions/scope.ts';
import { isInside } from '../file-index/guard.ts';
import { openPlan } from '../session/open-plan.ts';
import type { ItemWithReason, SurveyOptions } from '../session/options.ts';
import type { Plan } from '../session/plan.ts';
import { resurvey } from '../session/resurvey.ts';
import type { Assessed } from '../session/session.ts';
import { surveyUnattended } from '../session/survey.ts';
import { pathTestOf } from '../survey/path-test.ts';
import { ArgumentError } from '../system/errors.ts';
import { attempt, realPathOf } from '../system/files.ts';
import { absolutePath, originAt, savedPath } from '../target/target.ts';
import { decodeText } from '../text/decode.ts';
import { FINDINGS_INDEX } from '../workspace/findings.ts';
import { savedTarget } from '../workspace/saved.ts';
import { INVENTORY_JSON } from '../workspace/seal.ts';
import { DECISIONS } from '../workspace/workspace.ts';
import { refreshPackets } from './packets/command.ts';
import type { Packet } from './packets/packet-list.ts';
import { noteHandedOver } from './packets/packets.ts';
import { hasPackets } from './packets/record.ts';
import { surveyAndWrite } from './write.ts';

export interface AgentRequest extends Pick<SurveyOptions, 'target' | 'workspace' | 'add' | 'note'> {
  offLimits?: ItemWithReason[];
}

const FILES_ONLY = { web: false, services: false, readsUsage: false };
const TYPES_WITH_FILES = ['source', 'tests', 'docs', 'contracts', 'binary'];

/** The project's exclusions, as they read from another target. */
function carried(from: Plan, to: Plan): Exclusion[] {
  const [old, { target }] = [from.target, to];
  const isPart = old.path !== target.path && isInside(target.path, old.path);
  return from.decisions.exclusions.flatMap((exclusion) => {
    const { kind, item, reason } = exclusion;
    // In a part of the project, its tests or its documentation could pass for something else.
    if (kind === 'type' && isPart && TYPES_WITH_FILES.includes(item))
      throw new ArgumentError(
        `The source type "${item}" is off-limits here, so only the whole project can be surveyed.`,
      );
    if (old.path === target.path || (target.origin && old.origin)) return exclusion;
    if (kind === 'path') return { kind, item: savedPath(target, absolutePath(old, item)), reason };
    if (kind !== 'glob' || !item.slice(0, -1).includes('/')) return exclusion;
    const rebased = parseGlob(to.system, target, old.location + item.replace(/^\//, ''));
    return [exclusion, ...rebased.map((glob) => ({ ...glob, reason }))];
  });
}

function refuseClosed(own: Plan, { target, workspace, add = [] }: AgentRequest): void {
  const { system, cwd } = own;
  const scope = scopeOf(own.decisions, own.target);
  const isOffLimits = pathTestOf(system.files, own.target, scope);
  for (const typed of [target, workspace, ...add.map(({ item }) => item)]) {
    if (typed === undefined) continue;
    const path = absoluteFor(own, typed);
    // A clone of a folder here would bring back what is off-limits in it, under other paths.
    if (/^\s*(git\+)?file:/i.test(typed))
      throw new ArgumentError('Give a folder on this machine by its path, not as a file: URL.');
    if ([path, realPathOf(system.files, path)].some((it) => isOffLimits?.(it)) || isClosedUrl(typed, scope.urls))
      throw new ArgumentError(`"${typed}" is off-limits. Only the user can lift that.`);
  }
  const remote =
    own.staysOffline && add.map(({ item }) => addedOrigin(system, cwd, item)).find((it) => it && it.kind !== 'archive');
  if (remote) throw new ArgumentError(`${remote.text} would have to be fetched, and ${own.staysOffline}.`);
}

/** `settings` are the user's own, from the server's flags. */
async function planFor(
  caller: Caller,
  settings: SurveyOptions,
  request: AgentRequest,
): Promise<{ plan: Plan; hasWorkspace: boolean }> {
  const { files } = caller.system;
  const folder = absoluteFor(caller, settings.workspace ?? join(settings.project ?? '.', 'workspace'));
  const target =
    settings.target ??
    (files.stat(join(folder, DECISIONS)) ? savedTarget(files, folder, [DECISIONS]) : (settings.project ?? '.'));
  // What the user named needs no further consent.
  const own = {
    ...(await openPlan(
      { ...caller, staysOffline: undefined },
      { ...settings, target, workspace: folder },
      'read',
      true,
    )),
    ...caller,
  };
  refuseClosed(own, request);
  const named =
    request.target ??
    (request.workspace && attempt(() => savedTarget(files, absoluteFor(caller, request.workspace ?? '')))) ??
    target;
  refuseClosed(own, { target: named === target ? undefined : named });
  const isOwn =
    (originAt(files, caller.cwd, named)?.text ?? files.realPath(absoluteFor(caller, named))) ===
    (own.target.origin?.text ?? own.target.path);
  const hasWorkspace = isOwn || request.workspace !== undefined;
  const options = {
    ...settings,
    ...(!isOwn && { name: undefined }),
    ...request,
    target: named,
    workspace: request.workspace ?? folder,
  };
  const merged = {
    add: [...(settings.add ?? []), ...(request.add ?? [])],
    offLimits: request.offLimits,
    exclude: undefined,
    gone: isOwn ? settings.gone : undefined,
  };
  const plan = await openPlan(caller, { ...options, ...merged }, hasWorkspace ? 'write' : 'consult', isOwn);
  return { plan: { ...plan, decisions: exclude(plan.decisions, ...carried(own, plan)) }, hasWorkspace };
}

/** It writes the inventory, unless it is of another target and no workspace was named for it. */
export async function surveyForAgent(
  caller: Caller,
  settings: SurveyOptions,
  request: AgentRequest,
): Promise<Assessed & { workspace?: string }> {
  const { plan, hasWorkspace } = await planFor(caller, settings, request);
  return hasWorkspace ? { ...(await surveyAndWrite(plan)), workspace: plan.workspace.folder } : surveyUnattended(plan);
}

/** All packets in the order of work, and a way to read a brief. */
export async function packetsForAgent(
  caller: Caller,
  settings: SurveyOptions,
  workspace: string | undefined,
): Promise<{ packets: Packet[]; briefOf(packet: Packet): string }> {
  const { plan } = await planFor(caller, settings, { workspace });
  if (!plan.workspace.has(INVENTORY_JSON)) await surveyAndWrite(plan);
  const surveyed = await resurvey({ ...plan, ...FILES_ONLY }, true);
  const { packets } = await refreshPackets(surveyed);
  await noteHandedOver(caller.system.files, plan.workspace, surveyed.assessment);
  const briefOf = ({ brief }: Packet): string =>
    decodeText(caller.system.files.readWhole(plan.workspace.pathOf(brief), 2 ** 28) ?? Buffer.of());
  return { packets, briefOf };
}

/** The index of the findings, brought up to date. Undefined while there are no packets. */
export async function findingsForAgent(
  caller: Caller,
  settings: SurveyOptions,
  workspace: string | undefined,
): Promise<{ path: string; text: string } | undefined> {
  const { files } = caller.system;
  const { plan } = await planFor(caller, settings, { workspace });
  if (!hasPackets(files, plan.workspace.folder)) return undefined;
  await refreshPackets(await resurvey({ ...plan, ...FILES_ONLY }, true));
  const path = plan.workspace.pathOf(FINDINGS_INDEX);
  return { path, text: decodeText(files.readWhole(path, 2 ** 28) ?? Buffer.of()) };
}
