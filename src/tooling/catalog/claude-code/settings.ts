import { join } from 'node:path';
import { at } from '../../../text/loose-data.ts';
import type { ArtifactFinder } from '../finder.ts';

/** The parsed settings files, the strongest first. `above` ends at the repository's root; `config` is the user's folder. */
export function readSettings(
  finder: ArtifactFinder,
  project: string,
  above: string[],
  config: string | undefined,
): unknown[] {
  const files = [
    ...[...above.slice(-1), project].map((folder) => join(folder, '.claude', 'settings.local.json')),
    join(project, '.claude', 'settings.json'),
    ...(config === undefined ? [] : [join(config, 'settings.json')]),
  ];
  return files.map((file) => finder.json(file).content);
}

/** `settings` are the parsed settings files, the strongest first. */
export function settingOf(settings: unknown[], ...path: string[]): unknown {
  return settings.map((content) => at(content, ...path)).find((value) => value !== undefined);
}
