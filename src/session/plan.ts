import { absoluteFor, type Caller, projectFolder } from '../command/caller.ts';
import { addedOrigin, originAddition, parseAddition } from '../decisions/additions.ts';
import { allow } from '../decisions/allow.ts';
import type { Decisions, Exclusion } from '../decisions/decisions.ts';
import { add, addNotes, exclude, keyOf, noteLine, removeNote, rename } from '../decisions/edits.ts';
import { exclusionsFor, parseSourceType } from '../decisions/items.ts';
import type { DispatchTable } from '../inventory/dispatch/table.ts';
import type { Knowledge } from '../knowledge/knowledge.ts';
import { ArgumentError, causeOf } from '../system/errors.ts';
import type { System } from '../system/system.ts';
import { fetchCacheFolder } from '../target/fetch-cache.ts';
import { findTarget, type Target } from '../target/target.ts';
import { withoutCredentials } from '../text/urls.ts';
import { counted, shortList } from '../text/wording.ts';
import { Workspace, type WorkspaceUse } from '../workspace/workspace.ts';
import type { SurveyOptions } from './options.ts';
import { withUserTables } from './user-tables.ts';

/** One run, as its options set it up. It is carried out with prompts or without. */
export interface Plan extends Caller {
  target: Target;
  /** The folder whose agent tooling is meant. */
  project: string;
  workspace: Workspace;
  /** The saved ones, with those of the options on top. */
  decisions: Decisions;
  table: DispatchTable;
  knowledge: Knowledge;
  /** Undefined when the user has not said. */
  web: boolean | undefined;
  services: boolean;
  /** The exclusions, as typed, that the user says are gone for good. */
  gone: string[];
  readsUsage: boolean;
  extraPorts: number[];
}

function openTarget(caller: Caller, typed: string): Target {
  const { files } = caller.system;
  const target = typed === '' ? undefined : findTarget(files, absoluteFor(caller, typed));
  if (!target)
    throw new ArgumentError(
      `There is no folder or file at "${withoutCredentials(typed) ?? typed}". Check the path, or give a git URL, npm:NAME or pypi:NAME.`,
    );
  try {
    if (!target.onlyFile) files.list(target.path);
  } catch (error) {
    throw new ArgumentError(
      `Cannot read the target ${target.path}: ${causeOf(error)}. Mend that, or choose another target.`,
    );
  }
  return target;
}

function exclusionsIn({ offLimits = [], exclude = [] }: SurveyOptions, system: System, target: Target): Exclusion[] {
  const named = offLimits.flatMap(({ kind, item, reason = '' }) =>
    kind === 'type' ? { ...parseSourceType(item), reason } : exclusionsFor(system, target, item, reason),
  );
  return [...named, ...exclude.map(parseSourceType)];
}

function withTargetsOwn({ targetsOwn, notices }: Workspace, decisions: Decisions): Decisions {
  const known = new Set(decisions.exclusions.map(keyOf));
  const taken = targetsOwn?.decisions.exclusions.filter((exclusion) => !known.has(keyOf(exclusion))) ?? [];
  // Counted and not named, as one may lie beneath another.
  if (taken.length > 0)
    notices.push(
      `Took over ${counted(taken.length, 'exclusion')} from the target's own workspace, ${targetsOwn?.folder}. What is off-limits there stays so here, until it is lifted in both.`,
    );
  return exclude(decisions, ...taken);
}

/** A note that is not there is no failure, so that the same command can run again. */
function withoutNotes({ notices }: Workspace, decisions: Decisions, typed: string[]): Decisions {
  const [saved, removed] = [decisions.notes ?? [], typed.map(noteLine)];
  const choices = saved.length > 0 ? `The notes are: ${shortList(saved, 10, (note) => `"${note}"`)}` : 'None is saved';
  for (const note of removed)
    if (!saved.includes(note)) notices.push(`There is no note "${note}" to remove. ${choices}.`);
  return removed.reduce(removeNote, decisions);
}

/** Checks the options and opens the workspace, before anything is scanned or asked. It fetches nothing. */
export function makePlan(caller: Caller, options: SurveyOptions, use: WorkspaceUse, fetched?: Target): Plan {
  const { system, cwd } = caller;
  const target = { ...(fetched ?? openTarget(caller, options.target ?? '.')), fetchCache: fetchCacheFolder(system) };
  const project = projectFolder(caller, options.project);
  const exclusions = exclusionsIn(options, system, target);
  const additions = (options.add ?? []).map(({ item, reason = '' }) => {
    const origin = addedOrigin(system, cwd, item);
    return { ...(origin ? originAddition(target, origin) : parseAddition(system, target, cwd, item)), reason };
  });
  const notes = options.note ?? [];
  if (notes.some((note) => note.trim() === ''))
    throw new ArgumentError((option) => `${option('note')} is empty. Give a line of text, or leave it out.`);
  if (options.workspace === '')
    throw new ArgumentError((option) => `${option('workspace')} is empty. Give a folder, or leave it out.`);

  const workspace = new Workspace(system, absoluteFor(caller, options.workspace ?? 'workspace'), target, use);
  const allowed = allow(system, target, workspace.decisions, options.allow ?? []);
  workspace.notices.push(...allowed.notices);
  const kept = withoutNotes(workspace, allowed.decisions, options.removeNote ?? []);
  const edited = addNotes(add(exclude(withTargetsOwn(workspace, kept), ...exclusions), ...additions), ...notes);
  return {
    ...caller,
    target,
    project,
    workspace,
    ...withUserTables(caller, target, options, options.name === undefined ? edited : rename(edited, options.name)),
    web: options.web,
    services: options.services ?? true,
    gone: options.gone ?? [],
    readsUsage: options.history ?? false,
    extraPorts: options.ports ?? [],
  };
}
