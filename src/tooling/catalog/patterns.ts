import { basename, dirname, join, relative, sep } from 'node:path';
import type { ArtifactPattern } from '../../agents/adapter.ts';
import type { ArtifactKind, CatalogEntry } from './artifact.ts';
import { type ArtifactOrigin, type MatchedFile, newEntry } from './entry.ts';
import type { SearchOptions } from './finder.ts';
import { readJsonFile } from './json-files.ts';
import { readMarkdownFile } from './markdown-files.ts';

/** What gives an agent something to do, unlike what it only reads. */
export const TOOL_KINDS = new Set<ArtifactKind>(['skill', 'agent', 'command', 'hook', 'mcp-server']);

export const declaresTools = ([kind]: ArtifactPattern): boolean => TOOL_KINDS.has(kind) || kind === 'settings';

export function readArtifactFile(kind: ArtifactKind, match: MatchedFile, base = dirname(match.file)): CatalogEntry[] {
  if (/\.jsonc?$/i.test(match.file) || (kind === 'settings' && match.file.endsWith('.toml')))
    return readJsonFile(kind, match);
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
export function readMatching(
  origin: ArtifactOrigin,
  [kind, pattern, except]: ArtifactPattern,
  search: SearchOptions = {},
  prefix = '',
): CatalogEntry[] {
  const { finder, root } = origin;
  const base = join(root, pattern.includes('*') ? pattern.replace(/\*.*/, '') : dirname(pattern));
  const isExcepted = (file: string): boolean => except?.test(relative(root, file).replaceAll(sep, '/')) === true;
  // Where a file and a link to it both match, the file comes first and so is the one that stays.
  const isDirect = (file: string): boolean => finder.real(file) === join(finder.real(base), relative(base, file));
  const files = finder.find(root, pattern, search).filter((file) => !isExcepted(file));
  const skillFolders = new Set(files.filter((file) => basename(file) === 'SKILL.md').map((file) => dirname(file)));
  return [...files.filter(isDirect), ...files.filter((file) => !isDirect(file))]
    .filter((file) => kind !== 'skill' || !isPageOfSkill(file, base, skillFolders))
    .flatMap((file) => readArtifactFile(kind, { ...origin, file, pattern: prefix + pattern }, base));
}

/** Keeps the first entry for each real file, unless a later one is loaded and the first is not. */
export function withoutDuplicates({ finder }: Pick<ArtifactOrigin, 'finder'>, entries: CatalogEntry[]): CatalogEntry[] {
  const kept = new Map<string, CatalogEntry>();
  for (const entry of entries) {
    const { kind, name, inner } = entry;
    const part = kind === 'hook' || kind === 'mcp-server' ? `${kind} ${name} ${inner.mcpScope === 'local'}` : '';
    const key = [finder.real(inner.file), entry.scope === 'plugin' && inner.pluginId, part].join('\0');
    const first = kept.get(key);
    if (!first) kept.set(key, entry);
    else if (inner.isInstalled && !first.inner.isInstalled) kept.set(key, entry);
    else if (!first.inner.isInstalled && entry.plugin) first.plugin ??= entry.plugin;
    else if (kind === first.kind && first.inner.pluginId === inner.pluginId)
      first.inner.callNames = [...new Set([...first.inner.callNames, ...inner.callNames])];
  }
  return [...kept.values()];
}
