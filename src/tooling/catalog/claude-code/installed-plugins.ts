import { basename, dirname, join, resolve } from 'node:path';
import { at, entriesAt, listAt, textAt } from '../../../text/loose-data.ts';
import type { CatalogEntry } from '../artifact.ts';
import type { ArtifactOrigin } from '../entry.ts';
import type { ArtifactFinder } from '../finder.ts';
import { folderOf, listingsOf } from './marketplace.ts';
import { manifestOf, readPlugin } from './plugin.ts';
import { settingOf } from './settings.ts';

export interface PluginName {
  name: string;
  marketplace: string;
}

export function pluginNamed(pluginId: string): PluginName {
  const [name = pluginId, marketplace = ''] = pluginId.split(/(?<=.)@/);
  return { name, marketplace };
}

/** Each plugin's id with its installations. Those of the current register come last, so that they win. */
export function pluginRegister(finder: ArtifactFinder, folder: string): [string, unknown][] {
  return ['installed_plugins_v2.json', 'installed_plugins.json'].flatMap((name) =>
    entriesAt(finder.json(join(folder, name)).content, 'plugins'),
  );
}

/** The marketplaces that Claude Code knows, by name. */
export function marketplaceRegister(finder: ArtifactFinder, folder: string): unknown {
  return finder.json(join(folder, 'known_marketplaces.json')).content;
}

/** The installation for this project, or else the one for every project. */
function installPathOf(finder: ArtifactFinder, project: string, installations: unknown[]): string | undefined {
  const projectOf = (installation: unknown): string | undefined => textAt(installation, 'projectPath');
  const isForProject = (path: string | undefined): boolean =>
    path !== undefined && finder.real(resolve(path)) === finder.real(project);
  const chosen =
    installations.find((installation) => isForProject(projectOf(installation))) ??
    installations.find((installation) => !projectOf(installation) || textAt(installation, 'scope') === 'user');
  return textAt(chosen, 'installPath');
}

/** Follows the register in `folder`, because the cache beside it also holds old versions. */
export function readInstalledPlugins(origin: ArtifactOrigin, folder: string, settings: unknown[]): CatalogEntry[] {
  const { finder, root: project } = origin;
  return [...new Map(pluginRegister(finder, folder))].flatMap(([pluginId, installations]) => {
    const installPath = installPathOf(finder, project, listAt(installations));
    if (!installPath) return [];
    const { name: plugin, marketplace } = pluginNamed(pluginId);
    const known = at(marketplaceRegister(finder, folder), marketplace);
    const copy = {
      finder,
      root: resolve(folder, textAt(known, 'installLocation') ?? join('marketplaces', marketplace)),
    };
    const listing = listingsOf(copy).find(({ content }) => textAt(content, 'name') === plugin);
    // Claude Code reads a plugin of a local marketplace from its source, not from the cache.
    const source = listing && textAt(known, 'source', 'source') === 'directory' ? folderOf(copy, listing) : undefined;
    const root = source ?? resolve(folder, installPath);
    if (finder.hides(root)) return [];
    if (!finder.isFolder(root)) {
      finder.note(root, `The files of the plugin ${pluginId} are missing. Install it again, or uninstall it.`);
      return [];
    }
    const byDefault =
      at(listing?.content, 'defaultEnabled') ?? at(manifestOf({ finder, root }).content, 'defaultEnabled');
    const isEnabled = (settingOf(settings, 'enabledPlugins', pluginId) ?? byDefault) !== false;
    const entries = readPlugin({ ...origin, root, scope: 'plugin', category: 'A', plugin, pluginId }, listing);
    return entries.map((entry) => ({ ...entry, enabled: entry.enabled && isEnabled }));
  });
}

/** A folder of skills that holds a manifest loads as a plugin. */
export function readPluginsAmongSkills(origin: ArtifactOrigin, skills: string): CatalogEntry[] {
  const { finder } = origin;
  return finder.find(origin.root, `${skills}/*/.claude-plugin/plugin.json`).flatMap((manifest) => {
    const root = dirname(dirname(manifest));
    const plugin = textAt(finder.json(manifest).content, 'name') ?? basename(root);
    return readPlugin({ ...origin, root, category: 'A', plugin, pluginId: `${plugin}@skills-dir` });
  });
}
