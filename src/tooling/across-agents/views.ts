import { basename, join } from 'node:path';
import type { Adapter } from '../../agents/adapter.ts';
import { AGENTS } from '../../agents/agents.ts';
import { Guard } from '../../file-index/guard.ts';
import type { System } from '../../system/system.ts';
import { readFrontmatter } from '../../text/frontmatter.ts';
import { sum, uniqueBy } from '../../text/lists.ts';
import { textAt } from '../../text/loose-data.ts';
import { type Catalog, type CatalogEntry, isActive, qualifiedName } from '../catalog/artifact.ts';
import { type ArtifactOrigin, estimateTokens } from '../catalog/entry.ts';
import { ArtifactFinder } from '../catalog/finder.ts';
import type { ToolingFinding } from '../catalog/finding.ts';
import { readMatching } from '../catalog/patterns.ts';
import type { AgentView } from './agent-view.ts';
import { driftedCopies } from './drifted-copies.ts';
import { instructionFiles, isInHome, withImports } from './instructions.ts';
import { type Reader, unreadInstructions } from './unread-instructions.ts';

type Gets = Omit<AgentView, 'name' | 'isPartial'>;

/** The catalog has already weighed Claude Code's settings, plugins and imports. */
function claudeCodeGets(entries: CatalogEntry[]): Gets {
  const loaded = (it: CatalogEntry): AgentView['skills'][number] => ({
    name: qualifiedName(it),
    path: it.path,
    tokens: it.tokens,
  });
  const active = entries.filter(isActive);
  return {
    instructions: entries.filter((it) => (it.kind === 'instructions' || it.kind === 'rule') && it.tokens).map(loaded),
    skills: active.filter(({ kind }) => kind === 'skill').map(loaded),
    servers: active.filter(({ kind }) => kind === 'mcp-server').map((it) => ({ name: it.name, path: it.path })),
    tokens: sum(entries, ({ tokens }) => tokens),
  };
}

/** Read afresh, since the catalog lists a linked skill under one agent only. */
function skillsOf(origin: ArtifactOrigin, { loads }: Adapter): AgentView['skills'] {
  const found = (loads?.skills ?? []).flatMap((folder) => {
    const root = isInHome(folder) ? origin.home : origin.root;
    return root ? readMatching({ ...origin, root }, ['skill', `${folder.replace('~/', '')}/*/SKILL.md`]) : [];
  });
  return uniqueBy(
    found.filter(({ enabled }) => enabled),
    ({ name }) => name,
  ).map(({ name, path, description }) => ({ name, path, tokens: estimateTokens(`${name}: ${description}`) }));
}

/** Its files that load at the start, beside the project's instructions. */
function otherFiles({ finder }: ArtifactOrigin, { loads }: Adapter, own: CatalogEntry[]): string[] {
  const loadsAtStart = ({ kind, scope, path, inner }: CatalogEntry): boolean => {
    if (kind === 'instructions') return scope === 'user' || !loads;
    if (kind !== 'rule') return false;
    if (!loads?.ruleAtStart || !path.includes('/')) return true;
    const [field, value] = loads.ruleAtStart;
    return value.test(textAt(readFrontmatter(finder.text(inner.file).content).fields, field) ?? '');
  };
  return own.filter(loadsAtStart).map(({ inner }) => inner.file);
}

function gets(origin: ArtifactOrigin, { adapter, files }: Reader, own: CatalogEntry[], all: CatalogEntry[]): Gets {
  const { finder } = origin;
  const counted = new Set<string>();
  const costOf = (file: string): number =>
    counted.has(finder.real(file)) || !counted.add(finder.real(file)) ? 0 : estimateTokens(finder.text(file).content);
  const instructions = files
    .map((file) => ({
      name: basename(file),
      path: finder.shown(file),
      tokens: sum(adapter.loads?.followsImports ? withImports(origin, file) : [file], costOf),
    }))
    .filter(({ tokens }) => tokens > 0);
  const skills = skillsOf(origin, adapter);
  const servers = uniqueBy(
    [...own, ...all.filter(({ path }) => adapter.loads?.servers?.includes(path))].filter(
      ({ kind, enabled }) => kind === 'mcp-server' && enabled,
    ),
    ({ name }) => name,
  ).map(({ name, path }) => ({ name, path }));
  return { instructions, skills, servers, tokens: sum([...instructions, ...skills], ({ tokens }) => tokens) };
}

/** What each agent that the project has files for gets, and where they are told different things. */
export function acrossAgents(
  { files, home }: System,
  { project, entries, isOffLimits, notCheckedOut }: Catalog,
  withUser = true,
): { agents: AgentView[]; findings: ToolingFinding[] } {
  const finder = new ArtifactFinder(new Guard(files, project, isOffLimits));
  const origin: ArtifactOrigin = {
    finder,
    root: project,
    scope: 'project',
    category: 'B',
    isInstalled: false,
    agent: 'shared',
    home: withUser ? home : undefined,
  };
  const isUnseen = (file: string): boolean =>
    notCheckedOut.includes(file) ||
    (files.stat(file) !== undefined && (finder.hides(file) || finder.text(file).problem !== undefined));
  const hasSharedFiles = ['AGENTS.md', '.agents/skills'].some((it) => finder.has(join(project, it)));
  const readers: Reader[] = [];
  const agents = Object.entries<Adapter>(AGENTS).flatMap(([id, adapter]): AgentView | [] => {
    const { name, loads, layout, places } = adapter;
    const own = entries.filter(({ inner }) => inner.agent === id);
    if (id === 'shared') return [];
    // A file that is a link to another agent's is in the catalog as that agent's.
    const named = (places.instructions ?? []).filter((it) => !isInHome(it)).map((it) => it.replace('**/', ''));
    const hasOwnFiles =
      own.some(({ scope, inner }) => scope === 'project' && (!layout || inner.isInstalled)) ||
      named.some((it) => finder.has(join(project, it)));
    // Codex stands for those that read the shared files.
    if (!hasOwnFiles && !(id === 'codex' && hasSharedFiles)) return [];
    const settings = own.filter(({ kind }) => kind === 'settings').map(({ inner }) => inner.file);
    const start = instructionFiles(origin, adapter, settings);
    const reader = { adapter, start, files: [...start, ...otherFiles(origin, adapter, own)] };
    const deciding = [...(loads?.instructions.flat() ?? []), ...(places.settings ?? [])].filter((it) => !isInHome(it));
    if (loads && hasOwnFiles && !deciding.some((it) => isUnseen(join(project, it)))) readers.push(reader);
    return { name, ...(layout ? claudeCodeGets(entries) : gets(origin, reader, own, entries)), isPartial: !loads };
  });
  return { agents, findings: [...unreadInstructions(origin, readers), ...driftedCopies(finder, entries)] };
}
