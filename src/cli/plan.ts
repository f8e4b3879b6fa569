import type { Decisions } from '../decisions/decisions.ts';
import { add, exclude, rename } from '../decisions/edits.ts';
import { linkTargetOf, parseAddition, parseExclusion, parsePort, parseSourceType } from '../decisions/items.ts';
import { BUILT_IN_TABLE, type DispatchTable, parseDispatchTable, skillsOf } from '../inventory/dispatch/table.ts';
import type { Plan } from '../session/plan.ts';
import { Surveyor } from '../survey/surveyor.ts';
import { ArgumentError, causeOf } from '../system/errors.ts';
import { findTarget, type Target } from '../target/target.ts';
import { decodeOrRefuse } from '../text/decode.ts';
import { Workspace } from '../workspace/workspace.ts';
import type { Context } from './context.ts';
import type { SurveyFlags, TypedItem } from './survey-flags.ts';
import { projectFolder, typedToAbsolute } from './typed-paths.ts';

function openTarget(context: Context, typed: string): Target {
  const { files } = context.system;
  const path = typedToAbsolute(context, typed);
  const target = typed === '' ? undefined : findTarget(files, path);
  if (!target)
    throw new ArgumentError(`There is no folder or file at "${typed}". Check the path, or see discover --help.`);
  try {
    if (!target.onlyFile) files.list(target.path);
  } catch (error) {
    throw new ArgumentError(
      `Cannot read the target ${target.path}: ${causeOf(error)}. Mend that, or choose another target.`,
    );
  }
  return target;
}

function readTable(context: Context, typed: string | undefined): DispatchTable {
  if (typed === undefined) return BUILT_IN_TABLE;
  try {
    const bytes = context.system.files.readWhole(typedToAbsolute(context, typed), 2 ** 20);
    if (!bytes) throw new Error('it does not exist');
    return parseDispatchTable(decodeOrRefuse(bytes));
  } catch (error) {
    const example = '{"tests": {"roles": ["test-reader"], "skill": "read-tests", "priority": "P1"}}';
    throw new ArgumentError(`Cannot use --dispatch ${typed}: ${causeOf(error)}. It should look like ${example}`);
  }
}

/** Checks an item now, and returns the edit that it stands for. */
function editFor(
  { system, cwd }: Context,
  target: Target,
  { flag, text, reason = '' }: TypedItem,
): (decisions: Decisions) => Decisions {
  if (flag === 'add') {
    const addition = parseAddition(system, target, cwd, text);
    return (decisions) => add(decisions, { ...addition, reason });
  }
  const items = flag === 'exclude' ? text.split(',').map(parseSourceType) : [parseExclusion(system, target, text)];
  const exclusions = items.flatMap((item) => [{ ...item, reason }, ...linkTargetOf(system, target, item)]);
  return (decisions) => exclude(decisions, ...exclusions);
}

/** Checks the arguments and opens the workspace, before anything is scanned or asked. */
export function makePlan(context: Context, typedTarget: string, flags: SurveyFlags): Plan {
  const { system, cwd } = context;
  const target = openTarget(context, typedTarget);
  const project = projectFolder(context, flags.project);
  const edits = flags.items.map((item) => editFor(context, target, item));
  const extraPorts = (flags.ports ?? []).map(parsePort);
  const table = readTable(context, flags.dispatch);
  if (flags.workspace === '') throw new ArgumentError('--workspace is empty. Give a folder, or leave the flag out.');
  const workspace = new Workspace(system, typedToAbsolute(context, flags.workspace ?? 'workspace'), target);
  if (!flags.check) workspace.checkWritable();
  const edited = edits.reduce((decisions, edit) => edit(decisions), workspace.decisions);
  const decisions = flags.name === undefined ? edited : rename(edited, flags.name);
  const surveyor = new Surveyor(system, target, workspace.ownFiles, { project, wantedSkills: skillsOf(table) });
  return {
    system,
    cwd,
    project,
    workspace,
    surveyor,
    decisions,
    table,
    web: flags.web,
    services: flags.services,
    readsUsage: flags.history ?? false,
    extraPorts,
  };
}
