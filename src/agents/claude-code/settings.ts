import { join } from 'node:path';
import type { Finder } from '../../tooling/catalog/finder.ts';

/** The parsed settings files, the strongest first. `above` ends at the repository's root; `config` is the user's folder. */
export function readSettings(finder: Finder, project: string, above: string[], config: string | undefined): unknown[] {
  const files = [
    ...[...above.slice(-1), project].map((folder) => join(folder, '.claude', 'settings.local.json')),
    join(project, '.claude', 'settings.json'),
    ...(config === undefined ? [] : [join(config, 'settings.json')]),
  ];
  return files.map((file) => finder.json(file).content);
}
