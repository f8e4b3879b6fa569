import { basename, join } from 'node:path';
import type { Adapter } from '../../../agents/adapter.ts';
import { AGENTS, type AgentId, claudeCode } from '../../../agents/agents.ts';
import { ArgumentError } from '../../../system/errors.ts';
import type { System } from '../../../system/system.ts';
import { unique } from '../../../text/lists.ts';
import type { CatalogEntry } from '../../catalog/artifact.ts';
import type { ArtifactOrigin } from '../../catalog/entry.ts';
import type { ArtifactFinder } from '../../catalog/finder.ts';
import { readMatching } from '../../catalog/patterns.ts';
import { type KnownTool, knownToolsOf } from './known-tool.ts';

/** An agent that loads skills. */
export interface SkilledAgent {
  id: AgentId;
  name: string;
  program?: string;
  /** From the project's root or the home folder (`~/`). The first of each is where a new skill goes. */
  folders: string[];
}

export const HOME = '~/';
export const CLAUDE_CODE: SkilledAgent = { id: 'claude-code', name: claudeCode.name, folders: claudeCode.loads.skills };

const SKILLED = Object.entries<Adapter>(AGENTS).flatMap(([id, { name, program, loads }]): SkilledAgent | [] =>
  loads ? { id: id as AgentId, name, program: program?.name, folders: loads.skills } : [],
);

export const SCOUTED_AGENTS = SKILLED.map(({ id, program = id }) => program);

export function agentNamed(typed: string = CLAUDE_CODE.id): SkilledAgent {
  const wanted = typed.trim().toLowerCase();
  const agent = SKILLED.find(({ id, name, program }) => [id, name.toLowerCase(), program].includes(wanted));
  if (agent) return agent;
  throw new ArgumentError(
    (option) => `The scout knows no agent "${typed}". Give ${option('agent')} one of ${SCOUTED_AGENTS.join(', ')}.`,
  );
}

/** The skills in every agent's folders. Claude Code's own are left to the catalog, unless `agent` loads them too. */
export function skillsInFolders(
  system: System,
  finder: ArtifactFinder,
  project: string,
  agent: SkilledAgent,
): KnownTool[] {
  const isOwn = (folder: string): boolean => agent.id !== CLAUDE_CODE.id && agent.folders.includes(folder);
  return unique(SKILLED.flatMap(({ folders }) => folders))
    .filter((folder) => isOwn(folder) || !CLAUDE_CODE.folders.includes(folder))
    .flatMap((folder) => {
      const readers = SKILLED.filter(({ folders }) => folders.includes(folder));
      const [root, scope] = folder.startsWith(HOME)
        ? ([system.home, 'user'] as const)
        : ([project, 'project'] as const);
      const path = folder.replace(HOME, '');
      if (!finder.isFolder(join(root, path))) return [];
      const reader = isOwn(folder) ? agent : readers[0];
      const origin: ArtifactOrigin = { finder, root, scope, category: 'B', isInstalled: false, agent: reader?.id };
      const entries = readMatching(origin, ['skill', `${path}/**/SKILL.md`]);
      const placeOf = ({ enabled, warnings, inner }: CatalogEntry): KnownTool['place'] => {
        if (!isOwn(folder)) return { type: 'other-agent', folder };
        if (enabled) return { type: 'active' };
        return { type: 'dormant', state: 'not loaded', remedy: `${inner.file}: ${warnings.join(' ')}` };
      };
      return knownToolsOf(
        entries.filter(({ enabled }) => enabled || isOwn(folder)),
        placeOf,
      );
    });
}

/** Of what Claude Code has or could install, another agent can take only a skill's folder. */
export function portableSkills(tools: KnownTool[]): KnownTool[] {
  return tools.flatMap((tool): KnownTool | [] => {
    const { kind, entry, place } = tool;
    if (kind !== 'skill' || entry?.inner.isBroken || (entry && basename(entry.inner.file) !== 'SKILL.md')) return [];
    if (place.type === 'active' || place.type === 'dormant') return { ...tool, place: { type: 'other-agent' } };
    return tool;
  });
}
