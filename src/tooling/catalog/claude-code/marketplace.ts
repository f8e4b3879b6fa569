import { basename, join, resolve } from 'node:path';
import { type Guard, isInside } from '../../../file-index/guard.ts';
import { unique } from '../../../text/lists.ts';
import { at, listAt, textAt, textsAt } from '../../../text/loose-data.ts';
import type { CatalogEntry } from '../artifact.ts';
import type { ArtifactOrigin } from '../entry.ts';
import { ArtifactFinder } from '../finder.ts';
import { readMatching, withoutDuplicates } from '../patterns.ts';
import { type PluginDefinition, readPlugin } from './plugin.ts';

interface MarketplacePlugin {
  name: string;
  description: string;
  keywords: string[];
  /** Empty when its source is not on this machine. */
  entries: CatalogEntry[];
}

export interface Marketplace {
  name: string;
  folder: string;
  plugins: MarketplacePlugin[];
}

type Location = Pick<ArtifactOrigin, 'finder' | 'root'>;

function catalogOf({ finder, root }: Location): PluginDefinition {
  const file = join(root, '.claude-plugin', 'marketplace.json');
  return { file, content: finder.json(file).content };
}

export function listingsOf(marketplace: Location): PluginDefinition[] {
  const { file, content } = catalogOf(marketplace);
  return listAt(content, 'plugins').map((listing) => ({ file, content: listing }));
}

export function folderOf(marketplace: Location, listing: PluginDefinition): string | undefined {
  const { finder, root } = marketplace;
  const source = at(listing.content, 'source');
  if (typeof source !== 'string') return undefined;
  const beneath = resolve(root, textAt(catalogOf(marketplace).content, 'metadata', 'pluginRoot') ?? '.', source);
  const candidates = source.startsWith('.') ? [resolve(root, source), beneath] : [beneath];
  const folder = candidates.find((path) => finder.isFolder(path));
  if (!folder || (isInside(folder, root) && isInside(finder.real(folder), finder.real(root)))) return folder;
  finder.note(listing.file, 'A plugin\'s "source" leads out of the marketplace. Move the plugin inside.');
  return undefined;
}

/** The plugins of the marketplace at `origin.root`, or `only` the one of that name. */
export function readListedPlugins(origin: ArtifactOrigin, only?: string): MarketplacePlugin[] {
  return listingsOf(origin).flatMap((listing) => {
    const { content } = listing;
    const name = textAt(content, 'name');
    if (!name || (only !== undefined && name !== only)) return [];
    const root = folderOf(origin, listing);
    const entries = root ? readPlugin({ ...origin, root }, listing) : [];
    const manifest = entries.find(({ kind }) => kind === 'plugin');
    const keywords = ['keywords', 'tags', 'category'].flatMap((key) => textsAt(content, key));
    const description = textAt(content, 'description') ?? manifest?.description ?? '';
    return { name, description, keywords: unique([...keywords, ...(manifest?.keywords ?? [])]), entries };
  });
}

/** Someone else's folder, from which no link may lead out. */
function foreignOrigin(guard: Guard, folder: string): ArtifactOrigin {
  const root = resolve(folder);
  const finder = new ArtifactFinder(guard, root);
  return { finder, root, scope: 'plugin', category: 'A', isInstalled: false };
}

/** Undefined when the folder holds no readable marketplace. Paths are relative to the folder. */
export function readMarketplace(guard: Guard, folder: string, only?: string): Marketplace | undefined {
  const origin = foreignOrigin(guard, folder);
  const { content } = catalogOf(origin);
  if (content === undefined) return undefined;
  return { name: textAt(content, 'name') ?? basename(origin.root), folder, plugins: readListedPlugins(origin, only) };
}

/** Every skill beneath a folder. Paths are relative to it. */
export function readSkillFolder(guard: Guard, folder: string): CatalogEntry[] {
  const origin = foreignOrigin(guard, folder);
  return withoutDuplicates(origin, readMatching(origin, ['skill', '**/SKILL.md']));
}
