import { basename, join, resolve } from 'node:path';
import type { ArtifactPattern } from '../../../agents/adapter.ts';
import { claudeCode } from '../../../agents/agents.ts';
import { isInside } from '../../../file-index/guard.ts';
import { at, isRecord, listAt, textAt, textsAt } from '../../../text/loose-data.ts';
import type { ArtifactKind, CatalogEntry } from '../artifact.ts';
import type { ArtifactOrigin } from '../entry.ts';
import { hooksIn, serversIn, unwrapServers } from '../json-files.ts';
import { readArtifactFile, readMatching, withoutDuplicates } from '../patterns.ts';

/** What a manifest or a marketplace's entry says of a plugin, and the file that says it. */
export interface PluginDefinition {
  file: string;
  content: unknown;
}

const PATH_KEYS: { key: string; kind: ArtifactKind; within: string }[] = [
  { key: 'commands', kind: 'command', within: '**/*.md' },
  { key: 'agents', kind: 'agent', within: '**/*.md' },
  { key: 'skills', kind: 'skill', within: '**/SKILL.md' },
  { key: 'hooks', kind: 'hook', within: '*.json' },
  { key: 'mcpServers', kind: 'mcp-server', within: '*.json' },
  { key: 'lspServers', kind: 'lsp', within: '*.json' },
];

export function manifestOf({ finder, root }: Pick<ArtifactOrigin, 'finder' | 'root'>): PluginDefinition {
  const file = join(root, '.claude-plugin', 'plugin.json');
  return { file, content: finder.json(file).content };
}

function readDeclared(origin: ArtifactOrigin, { file, content }: PluginDefinition): CatalogEntry[] {
  const { finder, root } = origin;
  return PATH_KEYS.flatMap(({ key, kind, within }) =>
    listAt(content, key).flatMap((value) => {
      const match = { ...origin, file, pattern: `.claude-plugin/${basename(file)}` };
      if (isRecord(value) && kind === 'hook') return hooksIn(match, value.hooks ?? value);
      if (isRecord(value) && kind === 'mcp-server') return serversIn(match, unwrapServers(value));
      if (typeof value !== 'string') return [];
      const path = resolve(root, value.replace(/^\$\{CLAUDE_PLUGIN_ROOT\}/, '.'));
      if (!isInside(path, root) || !isInside(finder.real(path), finder.real(root))) {
        if (finder.has(path))
          finder.note(file, `A path in "${key}" leads out of the plugin. Move what it names inside.`);
        return [];
      }
      if (!finder.isFolder(path))
        return finder.has(path) && /\.(md|json)$/i.test(path) ? readArtifactFile(kind, { ...match, file: path }) : [];
      return readMatching({ ...origin, root: path }, [kind, within]).map((entry) => ({
        ...entry,
        pattern: match.pattern,
      }));
    }),
  );
}

/**
 * The artifacts of the plugin at `origin.root`. `listing` is its entry in a marketplace. In the project, every default
 * place is read; elsewhere, only those that Claude Code would load.
 */
export function readPlugin(origin: ArtifactOrigin, listing?: PluginDefinition): CatalogEntry[] {
  const manifest = manifestOf(origin);
  const isWhollyListed = at(listing?.content, 'strict') === false;
  const definitions = [...(isWhollyListed ? [] : [manifest]), ...(listing ? [listing] : [])];
  const plugin = origin.plugin ?? textAt(listing?.content, 'name') ?? textAt(manifest.content, 'name');
  const named = { ...origin, plugin, pluginRoot: origin.root };
  const isOwn = origin.scope === 'project';
  const names = (key: string): boolean => definitions.some(({ content }) => textsAt(content, key).length > 0);
  const sharesRoot = /^\.\/?$/.test(textAt(listing?.content, 'source') ?? '');
  const isLoaded = ([kind]: ArtifactPattern): boolean => {
    if (kind === 'command' || kind === 'agent') return !names(`${kind}s`);
    return kind === 'skill' ? !(sharesRoot && names('skills')) : kind !== 'marketplace' && kind !== 'settings';
  };
  const places = claudeCode.layout.inPlugin
    .filter((place) => (isOwn && !listing) || isLoaded(place))
    .map((place): ArtifactPattern => (place[0] === 'hook' && !isOwn ? ['hook', 'hooks/hooks.json'] : place));
  const entries = [
    ...places.flatMap((place) => readMatching(named, place, { skipsOutput: isOwn })),
    ...definitions.flatMap((definition) => readDeclared(named, definition)),
  ];
  const hasSkills = entries.some(({ kind }) => kind === 'skill');
  return withoutDuplicates(origin, hasSkills ? entries : [...entries, ...readMatching(named, ['skill', 'SKILL.md'])]);
}
