import { join, resolve } from 'node:path';
import { at, entriesAt, listAt, textAt } from '../../../text/loose-data.ts';
import type { CatalogEntry } from '../../catalog/artifact.ts';
import type { Finder } from '../../catalog/finder.ts';
import { listingsOf } from './marketplace.ts';
import { manifestOf, readPlugin } from './plugin.ts';
import { settingOf } from './switches.ts';

export interface PluginName {
  name: string;
  marketplace: string;
}

export function pluginNamed(pluginId: string): PluginName {
  const [name = pluginId, marketplace = ''] = pluginId.split(/(?<=.)@/);
  return { name, marketplace };
}

/** Each plugin's id with its installations. Those of the current register come last, so that they win. */
export function pluginRegister(finder: Finder, folder: string): [string, unknown][] {
  return ['installed_plugins_v2.json', 'installed_plugins.json'].flatMap((name) =>
    entriesAt(finder.json(join(folder, name)).content, 'plugins'),
  );
}

/** The marketplaces that Claude Code knows, by name. */
export function marketplaceRegister(finder: Finder, folder: string): unknown {
  return finder.json(join(folder, 'known_marketplaces.json')).content;
}

/** The installation for this project, or else the one for every project. */
function installPathOf(finder: Finder, project: string, installations: unknown[]): string | undefined {
  const projectOf = (installation: unknown): string | undefined => textAt(installation, 'projectPath');
  const isForProject = (path: string | undefined): boolean =>
    path !== undefined && finder.real(resolve(path)) === finder.real(project);
  const chosen =
    installations.find((installation) => isForProject(projectOf(installation))) ??
    installations.find((installation) => !projectOf(installation) || textAt(installation, 'scope') === 'user');
  return textAt(chosen, 'installPath');
}

/** Follows the register in `folder`, because the cache beside it also holds old versions. */
export function readInstalledPlugins(
  finder: Finder,
  project: string,
  folder: string,
  settings: unknown[],
): CatalogEntry[] {
  return [...new Map(pluginRegister(finder, folder))].flatMap(([pluginId, installations]) => {
    const installPath = installPathOf(finder, project, listAt(installations));
    const root = installPath && resolve(folder, installPath);
    if (!root || finder.hides(root)) return [];
    if (!finder.isFolder(root)) {
      finder.note(root, `The files of the plugin ${pluginId} are missing. Install it again, or uninstall it.`);
      return [];
    }
    const { name: plugin, marketplace } = pluginNamed(pluginId);
    const known = marketplaceRegister(finder, folder);
    const copy = resolve(folder, textAt(known, marketplace, 'installLocation') ?? join('marketplaces', marketplace));
    const listing = listingsOf({ finder, root: copy }).find(({ content }) => textAt(content, 'name') === plugin);
    const byDefault =
      at(listing?.content, 'defaultEnabled') ?? at(manifestOf({ finder, root }).content, 'defaultEnabled');
    const isEnabled = (settingOf(settings, 'enabledPlugins', pluginId) ?? byDefault) !== false;
    const entries = readPlugin(
      { finder, root, scope: 'plugin', category: 'A', isInstalled: true, plugin, pluginId },
      listing,
    );
    return entries.map((entry) => ({ ...entry, enabled: entry.enabled && isEnabled }));
  });
}
