import { claudeCode } from '../agents/agents.ts';
import type { Assessment } from '../inventory/assess.ts';
import { at, listAt } from '../text/loose-data.ts';
import { restrictionsOf } from './restrictions.ts';
import { MARKDOWN, SETTINGS } from './seal.ts';
import { DECISIONS, type Workspace } from './workspace.ts';

function denyRulesIn(settings: unknown): string[] {
  return listAt(settings, 'permissions', 'deny').map(String);
}

function aboutRules(workspace: Workspace, assessment: Assessment): string[] {
  if (!workspace.has(SETTINGS)) return [];
  const saved = new Set(denyRulesIn(workspace.savedJson(SETTINGS)));
  const wanted = new Set(denyRulesIn(claudeCode.denyRules.settingsFor(restrictionsOf(assessment))));
  if (saved.size === wanted.size && [...wanted].every((rule) => saved.has(rule)))
    return saved.size === 0 || at(workspace.savedJson(SETTINGS), 'sandbox', 'failIfUnavailable') === true
      ? []
      : [`${SETTINGS} lets Claude Code start when its sandbox fails. Run discover --yes to write it again.`];
  const pathRules = (rules: Set<string>): string[] => [...rules].filter((rule) => rule.startsWith('Read(//'));
  const [here] = pathRules(
    new Set(denyRulesIn(claudeCode.denyRules.settingsFor([{ kind: 'path', path: assessment.target.location }]))),
  );
  const isHere = (rule: string): boolean => rule.startsWith(here?.replace(/(\*\*)?\)$/, '') ?? '');
  const isElsewhere = pathRules(saved).length > 0 && !pathRules(saved).some(isHere) && pathRules(wanted).some(isHere);
  const fault = isElsewhere
    ? 'are for another checkout, and close nothing in this one'
    : 'are out of step with what is off-limits';
  return [`The deny rules in ${SETTINGS} ${fault}. Run discover --yes to write them again.`];
}

/** What is wrong with the files beside `inventory.json`, which a comparison of inventories does not show. */
export function staleFiles(workspace: Workspace, assessment: Assessment): string[] {
  const expected = [MARKDOWN, ...(workspace.decisions.exclusions.length > 0 ? [SETTINGS] : [])];
  return [
    ...(workspace.has(DECISIONS)
      ? []
      : [`${DECISIONS} is gone from the workspace, and with it any exclusions. Restore it before you write again.`]),
    ...expected
      .filter((name) => !workspace.has(name))
      .map((name) => `${name} is gone from the workspace. Run discover --yes to write it again.`),
    ...aboutRules(workspace, assessment),
  ];
}
