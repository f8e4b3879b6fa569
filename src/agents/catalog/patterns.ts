import { basename, dirname, join, relative, sep } from 'node:path';
import { isInside } from '../../file-index/guard.ts';
import type { ArtifactKind, CatalogEntry } from './artifact.ts';
import { type Match, newEntry, type Origin } from './entry.ts';
import type { Search } from './finder.ts';
import { readJsonFile } from './json-files.ts';
import { readMarkdownFile } from './markdown-files.ts';

export type Place = readonly [kind: ArtifactKind, pattern: string];

/** What gives Claude Code something to do, unlike what it only reads. */
export const TOOL_KINDS = new Set<ArtifactKind>(['skill', 'agent', 'command', 'hook', 'mcp-server']);

export const declaresTools = ([kind]: Place): boolean => TOOL_KINDS.has(kind) || kind === 'settings';

/** Category A, from a plugin's root. */
export const PLUGIN_PLACES: Place[] = [
  ['plugin', '.claude-plugin/plugin.json'],
  ['marketplace', '.claude-plugin/marketplace.json'],
  ['command', 'commands/**/*.md'],
  ['partial', 'commands/shared/**/*.md'],
  ['agent', 'agents/**/*.md'],
  ['skill', 'skills/**/SKILL.md'],
  ['hook', 'hooks/**/*.json'],
  ['mcp-server', '.mcp.json'],
  ['lsp', '.lsp.json'],
  ['settings', 'settings.json'],
  ['skill', 'skills/*.md'],
];

/** Category B, from the project's root. What starts with two stars is found by one walk of the tree. */
export const PROJECT_PLACES: Place[] = [
  ['instructions', 'CLAUDE.md'],
  ['instructions', '.claude/CLAUDE.md'],
  ['instructions', '**/CLAUDE.md'],
  ['rule', '.claude/rules/**/*.md'],
  ['settings', '.claude/settings.json'],
  ['settings', '.claude/settings.local.json'],
  ['local-config', '.claude/**/*.local.md'],
  ['command', '.claude/commands/**/*.md'],
  ['skill', '.claude/skills/**/SKILL.md'],
  ['skill', '.claude/skills/*.md'],
  ['agent', '.claude/agents/**/*.md'],
  ['instructions', 'CLAUDE.local.md'],
  ['instructions', '**/CLAUDE.local.md'],
];

/** From the user's configuration folder. */
export const USER_PLACES: Place[] = [
  ['instructions', 'CLAUDE.md'],
  ['rule', 'rules/**/*.md'],
  ['settings', 'settings.json'],
  ['command', 'commands/**/*.md'],
  ['skill', 'skills/**/SKILL.md'],
  ['skill', 'skills/*.md'],
  ['agent', 'agents/**/*.md'],
];

export function readFile(kind: ArtifactKind, match: Match, base = dirname(match.file)): CatalogEntry[] {
  if (/\.jsonc?$/i.test(match.file)) return readJsonFile(kind, match);
  if (kind !== 'settings') return readMarkdownFile(kind, match, base);
  return [newEntry(match, { kind, name: basename(match.file), lines: match.finder.text(match.file).lines })];
}

/** A `skill.md` among a skill's own files is a page about skills, and not a misspelt one. */
function isPageOfSkill(file: string, base: string, skillFolders: Set<string>): boolean {
  if (basename(file) === 'SKILL.md') return false;
  for (let folder = dirname(file); folder.length > base.length; folder = dirname(folder))
    if (skillFolders.has(folder)) return true;
  return false;
}

/** `prefix` is put before the pattern where it is shown. */
export function readPlace(origin: Origin, [kind, pattern]: Place, search: Search = {}, prefix = ''): CatalogEntry[] {
  const { finder, root } = origin;
  const base = join(root, pattern.includes('*') ? pattern.replace(/\*.*/, '') : dirname(pattern));
  const isPartial = (file: string): boolean =>
    pattern === 'commands/**/*.md' && origin.category === 'A' && isInside(file, join(base, 'shared'));
  // Where a file and a link to it both match, the file comes first and so is the one that stays.
  const isDirect = (file: string): boolean => finder.real(file) === join(finder.real(base), relative(base, file));
  const files = finder.find(root, pattern, search).filter((file) => !isPartial(file));
  const skillFolders = new Set(files.filter((file) => basename(file) === 'SKILL.md').map((file) => dirname(file)));
  return [...files.filter(isDirect), ...files.filter((file) => !isDirect(file))]
    .filter((file) => pattern !== '.claude/**/*.local.md' || !file.endsWith(`${sep}CLAUDE.local.md`))
    .filter((file) => kind !== 'skill' || !isPageOfSkill(file, base, skillFolders))
    .flatMap((file) => readFile(kind, { ...origin, file, pattern: prefix + pattern }, base));
}

/** Keeps the first entry for each real file, unless Claude Code loads a later one and not the first. */
export function listedOnce({ finder }: Pick<Origin, 'finder'>, entries: CatalogEntry[]): CatalogEntry[] {
  const kept = new Map<string, CatalogEntry>();
  for (const entry of entries) {
    const { kind, name, inner } = entry;
    const part = kind === 'hook' || kind === 'mcp-server' ? `${kind} ${name} ${inner.mcpScope === 'local'}` : '';
    const key = [finder.real(inner.file), inner.pluginId, part].join('\0');
    const first = kept.get(key);
    if (!first) kept.set(key, entry);
    else if (inner.isInstalled && !first.inner.isInstalled) kept.set(key, entry);
    else if (!first.inner.isInstalled && entry.plugin) first.plugin ??= entry.plugin;
    else if (kind === first.kind) first.inner.callNames = [...new Set([...first.inner.callNames, ...inner.callNames])];
  }
  return [...kept.values()];
}
