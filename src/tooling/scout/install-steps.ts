import { dirname, join, relative } from 'node:path';
import { claudeCode } from '../../agents/agents.ts';
import { isInside } from '../../file-index/guard.ts';
import type { GitOrigin } from '../../target/origin.ts';
import { forwardSlashes } from '../../target/target.ts';
import { present } from '../../text/lists.ts';
import { printable, shellWord } from '../../text/printable.ts';
import type { PluginName } from '../catalog/claude-code/installed-plugins.ts';
import type { ScoutFinding } from './finding.ts';
import { HOME, type SkilledAgent } from './sources/agent-skills.ts';
import type { KnownTool } from './sources/known-tool.ts';
import type { ToolSources } from './sources/tool-sources.ts';

const { addMarketplace, installPlugin } = claudeCode.commands;

type Steps = Pick<ScoutFinding, 'install' | 'advice'>;
type Scope = 'user' | 'project';

const PLAIN_NAME = /^\w[\w.-]*$/;
const LONGEST_NAME = 64;

function fileNameFor(name: string): string {
  const plain = name.replace(/[^\p{L}\p{N}_-]+/gu, '-').slice(0, LONGEST_NAME);
  return plain.replace(/^-+|-+$/g, '') || 'unnamed';
}

/** Where an agent other than Claude Code gets a new skill, from the home folder or the project's root. */
function skillsFolder({ folders }: SkilledAgent, scope: Scope): string {
  return folders.find((folder) => folder.startsWith(HOME) === (scope === 'user'))?.replace(HOME, '') ?? '';
}

export function folderFor(
  { system, project, agent, isForClaude }: ToolSources,
  kind: KnownTool['kind'],
  scope: Scope,
): string {
  if (!isForClaude) return join(scope === 'user' ? system.home : project, skillsFolder(agent, scope));
  return join(scope === 'user' ? claudeCode.layout.userPaths(system).config : join(project, '.claude'), `${kind}s`);
}

function folderOnAnyMachine({ agent, isForClaude }: ToolSources, kind: KnownTool['kind'], scope: Scope): string {
  if (!isForClaude) return (scope === 'user' ? '"$HOME"/' : '') + skillsFolder(agent, scope);
  return `${scope === 'user' ? `"\${CLAUDE_CONFIG_DIR:-$HOME/.claude}"` : '.claude'}/${kind}s`;
}

/** One line that names nothing of this machine. */
function cloneSteps(
  sources: ToolSources,
  { id, kind }: KnownTool,
  file: string,
  { url, ref }: GitOrigin,
  scope: Scope,
): Steps {
  if (printable(file + url) !== file + url)
    return { install: [], advice: `Its path cannot be pasted safely. Get it from ${url} by hand.` };
  const [folder, name] = [folderOnAnyMachine(sources, kind, scope), fileNameFor(id)];
  const clone = ref
    ? `git clone ${shellWord(url)} "$from" && git -C "$from" checkout ${shellWord(ref)}`
    : `git clone --depth 1 ${shellWord(url)} "$from"`;
  // Neither overwrites what is there.
  const copy =
    kind === 'skill'
      ? `mkdir ${folder}/${name} && cp -R "$from"/${shellWord(dirname(file))}/. ${folder}/${name}/`
      : `cp -n "$from"/${shellWord(file)} ${folder}/${name}.md`;
  return { install: [`from=$(mktemp -d) && ${clone} && mkdir -p ${folder} && ${copy}`] };
}

function copySteps(sources: ToolSources, { id, kind }: KnownTool, file: string, scope: Scope): Steps {
  const { files } = sources.system;
  const parts = kind === 'command' ? id.split(':') : [id];
  const wanted = join(folderFor(sources, kind, scope), ...parts.map(fileNameFor));
  const ending = kind === 'skill' ? '' : '.md';
  let target = wanted + ending;
  for (let copy = 2; files.stat(target) || files.linkTarget(target); copy++) target = `${wanted}-${copy}${ending}`;
  if (printable(file + target) !== file + target)
    return { install: [], advice: `Its path cannot be pasted safely. Copy ${file} to ${target} by hand.` };
  const install =
    kind === 'skill'
      ? [`mkdir -p ${shellWord(target)}`, `cp -R ${shellWord(`${dirname(file)}/.`)} ${shellWord(`${target}/`)}`]
      : [`mkdir -p ${shellWord(dirname(target))}`, `cp ${shellWord(file)} ${shellWord(target)}`];
  const clash = `Something else is at ${wanted}${ending}, so give the copy another name in its frontmatter.`;
  return { install, advice: target === wanted + ending ? undefined : clash };
}

function pluginSteps({ place }: KnownTool, { name, marketplace }: PluginName, scope: Scope): Steps | undefined {
  const addFrom = place.type === 'marketplace' ? place.addFrom : undefined;
  if (!PLAIN_NAME.test(name) || !PLAIN_NAME.test(marketplace) || (addFrom && printable(addFrom) !== addFrom))
    return undefined;
  const id = `${name}@${marketplace}`;
  if (place.type === 'disabled-plugin') return { install: [`/plugin enable ${id}`] };
  if (place.type === 'marketplace' && place.isOutdated)
    return { install: [`claude plugin update ${id}`], advice: `The installed version of ${name} does not have it.` };
  // A slash command takes the rest of its line as the path, so quotes would become part of it.
  const install = present([addFrom && addMarketplace(addFrom), installPlugin(id)]);
  return { install, advice: `Choose ${scope} scope when Claude Code asks.` };
}

/** How to make active what is not. */
export function installSteps(sources: ToolSources, tool: KnownTool, scope: Scope): Steps {
  const { id, place, entry } = tool;
  if (place.type === 'dormant') return { install: [], advice: place.remedy };
  const steps = sources.isForClaude && 'plugin' in place && place.plugin && pluginSteps(tool, place.plugin, scope);
  if (steps) return steps;
  const [clone, origin] = [...sources.clones].find(([folder]) => entry && isInside(entry.inner.file, folder)) ?? [];
  if (entry && clone && origin)
    return cloneSteps(sources, tool, forwardSlashes(relative(clone, entry.inner.file)), origin, scope);
  if (entry) return copySteps(sources, tool, entry.inner.file, scope);
  if (place.type !== 'catalog')
    return { install: [], advice: 'Its name or path cannot be pasted safely. Look for it with /plugin.' };
  const from = place.link
    ? `Get it from ${place.link}`
    : 'The list does not say where its files are. Ask its publisher';
  const target = join(folderFor(sources, 'skill', scope), fileNameFor(id));
  return { install: [], advice: `${from}, and put its folder at ${target}.` };
}
