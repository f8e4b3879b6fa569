import { isAbsolute, join, resolve } from 'node:path';
import type { UserPaths } from '../../../agents/adapter.ts';
import { claudeCode } from '../../../agents/agents.ts';
import { isCallable } from '../../../agents/artifact-kinds.ts';
import { keysAt, listAt, textAt } from '../../../text/loose-data.ts';
import { type Catalog, type CatalogEntry, isActive } from '../../catalog/artifact.ts';
import { pluginNamed, pluginRegister } from '../../catalog/claude-code/installed-plugins.ts';
import { readPlugin } from '../../catalog/claude-code/plugin.ts';
import { settingOf } from '../../catalog/claude-code/settings.ts';
import type { ArtifactOrigin } from '../../catalog/entry.ts';
import type { ArtifactFinder } from '../../catalog/finder.ts';
import { readMatching } from '../../catalog/patterns.ts';
import { type KnownTool, knownToolsOf, type ToolLocation } from './known-tool.ts';

export interface ClaudeSetup {
  finder: ArtifactFinder;
  catalog: Catalog;
  places: UserPaths;
  /** The parsed settings files, the strongest first. */
  settings: unknown[];
}

/** By `name@marketplace`. */
export type InstalledPlugins = Map<string, { place: ToolLocation; folder: string }>;

export function installedPlugins({ finder, catalog, places, settings }: ClaudeSetup): InstalledPlugins {
  const plugins: InstalledPlugins = new Map();
  for (const [id, value] of pluginRegister(finder, places.plugins)) {
    const installations = listAt(value).flatMap((installation) => {
      const path = textAt(installation, 'installPath');
      const folder = path && resolve(places.plugins, path);
      const project = textAt(installation, 'scope') === 'user' ? undefined : textAt(installation, 'projectPath');
      if (!folder || !finder.isFolder(folder)) return [];
      return { folder, other: project && finder.real(project) !== finder.real(catalog.project) ? project : undefined };
    });
    const nearest = installations.find(({ other }) => !other) ?? installations[0];
    if (!nearest) continue;
    const plugin = pluginNamed(id);
    const entries = catalog.entries.filter(({ inner }) => inner.pluginId === id);
    const isOn = settingOf(settings, 'enabledPlugins', id) ?? (entries.length === 0 || entries.some(isActive));
    const here: ToolLocation = isOn === false ? { type: 'disabled-plugin', plugin } : { type: 'active' };
    const place: ToolLocation = nearest.other ? { type: 'other-project', project: nearest.other, plugin } : here;
    plugins.set(id, { place, folder: nearest.folder });
  }
  return plugins;
}

function dormantPlace({ shadowed, warnings, inner }: CatalogEntry, plugins: InstalledPlugins): ToolLocation {
  const ofPlugin = plugins.get(inner.pluginId ?? '')?.place;
  if (ofPlugin?.type === 'disabled-plugin') return ofPlugin;
  if (shadowed) return { type: 'dormant', state: 'hidden by another of its name', remedy: `Rename ${inner.file}.` };
  if (inner.isBroken) return { type: 'dormant', state: 'not loaded', remedy: `${inner.file}: ${warnings.join(' ')}` };
  const remedy = 'Take it out of "skillOverrides" or "permissions.deny" in the settings of this project or your own.';
  return { type: 'dormant', state: 'switched off', remedy };
}

function inOtherProjects({ finder, catalog, places }: ClaudeSetup): KnownTool[] {
  const callable = claudeCode.layout.inProject.filter(([kind]) => isCallable({ kind }));
  const own = [join(catalog.project, '.claude'), places.config].map((folder) => finder.real(folder));
  return keysAt(finder.json(places.stateFile).content, 'projects').flatMap((project) => {
    const folder = join(project, '.claude');
    if (!isAbsolute(project) || !finder.isFolder(folder) || own.includes(finder.real(folder))) return [];
    const origin: ArtifactOrigin = { finder, root: project, scope: 'project', category: 'B', isInstalled: false };
    const entries = callable.flatMap((place) => readMatching(origin, place)).filter(({ enabled }) => enabled);
    return knownToolsOf(entries, () => ({ type: 'other-project', project }));
  });
}

/** What is on this machine, but not active in this project. */
export function toolsElsewhere(machine: ClaudeSetup, plugins: InstalledPlugins): KnownTool[] {
  const { finder, catalog } = machine;
  const inactive = catalog.entries.filter((entry) => entry.inner.isInstalled && !isActive(entry));
  const ofOthersPlugins = [...plugins.values()].flatMap(({ place, folder }) => {
    if (place.type !== 'other-project') return [];
    const plugin = place.plugin?.name;
    const entries = readPlugin({ finder, root: folder, scope: 'plugin', category: 'A', isInstalled: false, plugin });
    return knownToolsOf(entries, () => place);
  });
  return [
    ...knownToolsOf(inactive, (entry) => dormantPlace(entry, plugins)),
    ...ofOthersPlugins,
    ...inOtherProjects(machine),
  ];
}
