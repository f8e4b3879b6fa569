// Which instruction files an agent reads at its start.
import { dirname, join, resolve } from 'node:path';
import type { Adapter } from '../../agents/adapter.ts';
import { isInside } from '../../file-index/guard.ts';
import { uniqueBy } from '../../text/lists.ts';
import { textsAt } from '../../text/loose-data.ts';
import type { ArtifactOrigin } from '../catalog/entry.ts';
import { MOST_HOPS, writtenImports } from '../catalog/imports.ts';

export const isInHome = (place: string): boolean => place.startsWith('~/');

/** The absolute paths that a file's text imports with `@`. */
export function importsIn(file: string, text: string): string[] {
  return writtenImports(text).map((path) => resolve(dirname(file), path));
}

const isFile = ({ finder }: ArtifactOrigin, file: string): boolean => finder.has(file) && !finder.isFolder(file);

/** The file, and what it imports from the project. */
export function withImports(origin: ArtifactOrigin, file: string): string[] {
  const { finder, root } = origin;
  const hops = new Map([[file, 0]]);
  for (const [from, hop] of hops)
    for (const path of hop < MOST_HOPS ? importsIn(from, finder.text(from).content) : [])
      if (!hops.has(path) && isInside(path, root) && isFile(origin, path)) hops.set(path, hop + 1);
  return uniqueBy(hops.keys(), (path) => finder.real(path));
}

/** The absolute paths of the project's files, before any import. `settings` are the agent's, the project's first. */
export function instructionFiles(origin: ArtifactOrigin, { loads }: Adapter, settings: string[]): string[] {
  const { finder, root } = origin;
  const { instructions = [], instructionsSetting: setting } = loads ?? {};
  const inProject = (pattern: string): string[] =>
    isInside(resolve(root, pattern), root) ? finder.find(root, join(pattern).replaceAll('\\', '/')) : [];
  const existing = (patterns: string[]): string[] => patterns.flatMap(inProject).filter((it) => isFile(origin, it));
  const usual = instructions.map(existing).find((files) => files.length > 0) ?? [];
  const named =
    setting && settings.map((it) => textsAt(finder.json(it).content, ...setting.key)).find((it) => it.length > 0);
  if (!setting || !named) return usual;
  const files = existing(named);
  if (setting.use === 'also') return [...usual, ...files];
  return usual.length > 0 ? usual : files.slice(0, 1);
}
