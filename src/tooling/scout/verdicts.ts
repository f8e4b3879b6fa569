import { join } from 'node:path';
import { claudeCode } from '../../agents/agents.ts';
import { capitalised } from '../../text/wording.ts';
import { qualifiedName } from '../catalog/artifact.ts';
import { scopeFor, shortcomings } from './descriptions.ts';
import type { ScoutFinding } from './finding.ts';
import { folderFor, installSteps } from './install-steps.ts';
import type { Candidate } from './matching/ranking.ts';
import { hasName, isUsableHere, type KnownTool } from './sources/known-tool.ts';
import type { ToolSources } from './sources/tool-sources.ts';

const GOOD_DESCRIPTION =
  'starts with "Use when", names the situations and words that should trigger it, and ends with what it is NOT for';

function whereabouts({ place, kind }: KnownTool): string {
  switch (place.type) {
    case 'active':
      return 'is active here';
    case 'built-in':
      return 'is built into Claude Code';
    case 'disabled-plugin':
      return kind === 'plugin' ? 'is installed but disabled' : `is in the disabled plugin ${place.plugin.name}`;
    case 'dormant':
      return `is installed but ${place.state}`;
    case 'other-agent':
      return `is installed only for ${place.folder ? `other agents, in ${place.folder}` : claudeCode.name}`;
    case 'other-project':
      return `is installed only for ${place.project}`;
    case 'marketplace':
      return `is in ${kind === 'plugin' ? '' : `the plugin ${place.plugin.name} of `}the marketplace ${place.plugin.marketplace}`;
    case 'catalog':
      return 'is in the catalog but not installed';
  }
}

export interface ListedTool extends Pick<KnownTool, 'id' | 'kind' | 'description'> {
  /** It follows the id in a sentence: `is active here`. */
  where: string;
}

export function asListed(tool: KnownTool): ListedTool {
  const { id, kind, description } = tool;
  return { id, kind, description, where: whereabouts(tool) };
}

function coveredBy(
  { agent, isForClaude }: ToolSources,
  tool: KnownTool,
): Pick<ScoutFinding, 'verdict' | 'advice' | 'scope'> & { why?: string } {
  const { id, kind, entry } = tool;
  const name = entry ? qualifiedName(entry) : id;
  // A description decides nothing when only the user can call it.
  const lacks = entry && !entry.inner.isManualOnly ? shortcomings(tool) : [];
  if (entry && lacks.length > 0) {
    const owner = entry.plugin ? ` An update of ${entry.plugin} undoes that, so tell its author too.` : '';
    return {
      verdict: 'WEAK-DESCRIPTION',
      why: `The ${kind} ${id} is active here, but ${isForClaude ? 'Claude' : agent.name} will not pick it. It lacks ${lacks.join(', ')}.`,
      advice: `In ${entry.inner.file}, write a description that ${GOOD_DESCRIPTION}.${owner}`,
      scope: entry.scope === 'project' ? 'project' : 'user',
    };
  }
  if (kind === 'agent') return { verdict: 'AGENT-COVERS', advice: `Ask Claude to hand the task to ${name}.` };
  if (kind === 'plugin' || !isForClaude) return { verdict: 'NO GAP' };
  const advice = entry?.inner.isManualOnly ? `Only you can start it: type /${name}.` : `To call it yourself: /${name}`;
  return { verdict: 'NO GAP', advice };
}

/** The place of the chosen tool decides the verdict. */
export function findingFor(sources: ToolSources, tool: KnownTool, candidates: Candidate[]): ScoutFinding {
  const { id, kind, place, description } = tool;
  const fit = candidates.find((candidate) => candidate.id === id)?.why;
  const why = `The ${kind} ${id} ${whereabouts(tool)}.${fit ? ` ${capitalised(fit)}` : ''}`;
  if (isUsableHere(tool))
    return { id, why, isBuiltIn: place.type === 'built-in', candidates, install: [], ...coveredBy(sources, tool) };
  const verdict = place.type === 'marketplace' || place.type === 'catalog' ? 'MISSING' : 'INSTALLED-elsewhere';
  const isProjects = place.type === 'other-agent' && tool.entry?.scope === 'project';
  const scope = isProjects ? 'project' : scopeFor(`${id} ${description}`, sources.project);
  return { verdict, id, why, scope, candidates, ...installSteps(sources, tool, scope) };
}

/** It names the first two candidates, and `distinction` tells them apart. */
export function ambiguous(candidates: Candidate[], distinction: string, isUnsure: boolean): ScoutFinding {
  const pair = `${candidates[0]?.id} and ${candidates[1]?.id}`;
  const lead = isUnsure ? `${pair} come nearest, but it may be that neither fits.` : `${pair} fit about equally.`;
  return {
    verdict: 'AMBIGUOUS',
    ...(isUnsure && { isUnsure }),
    why: `${lead} ${distinction}`,
    advice: 'Say more about the task, or add --pick ID for the verdict on the one that fits.',
    candidates,
    install: [],
  };
}

/** `near` are the candidates that are worth a look all the same. */
export function nothingFits(
  sources: ToolSources,
  task: string,
  candidates: Candidate[] = [],
  near: Candidate[] = [],
): ScoutFinding {
  const look = near.length > 0 ? `Look first at what comes nearest: ${near.map(({ id }) => id).join(', ')}. ` : '';
  if (!sources.hasCatalog)
    return {
      verdict: null,
      why: 'Nothing installed covers this, and the catalog check did not happen: there is no catalog on this machine.',
      advice: `${look}Give a catalog with --catalog PATH${sources.isForClaude ? `, or add one in Claude Code: ${claudeCode.commands.addOfficialMarketplace}` : '.'}`,
      candidates,
      install: [],
    };
  const scope = scopeFor(task, sources.project);
  const file = join(folderFor(sources, 'skill', scope), '<name>', 'SKILL.md');
  return {
    verdict: 'NONEXISTENT',
    why: 'No skill or agent fits, either installed or in a catalog.',
    advice: `${look}If the task comes back, write ${file}, with a description that ${GOOD_DESCRIPTION}.`,
    scope,
    candidates,
    install: [],
  };
}

/** The nearest skill, command or agent of exactly this name, with or without its plugin's prefix. */
export function toolNamed(sources: ToolSources, id: string): KnownTool | undefined {
  const among = (tools: KnownTool[]): KnownTool | undefined => tools.find((tool) => hasName(tool, id));
  return among(sources.active) ?? among(sources.installed) ?? among(sources.all);
}

export function locate(sources: ToolSources, id: string): ScoutFinding {
  const tool = toolNamed(sources, id);
  return tool ? findingFor(sources, tool, []) : nothingFits(sources, id);
}
