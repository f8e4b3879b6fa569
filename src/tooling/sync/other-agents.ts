import { PLACES_IN_PROJECT } from '../../agents/agents.ts';
import { isCallable } from '../../agents/artifact-kinds.ts';
import { Guard } from '../../file-index/guard.ts';
import type { Files } from '../../system/files.ts';
import type { Catalog } from '../catalog/artifact.ts';
import { ArtifactFinder } from '../catalog/finder.ts';
import { readMatching } from '../catalog/patterns.ts';

/** The catalog for a list in AGENTS.md, which every agent reads: with the other agents' tools too. */
export function withOtherAgents(files: Files, catalog: Catalog): Catalog {
  const { project: root, isOffLimits, entries } = catalog;
  const hidden = new Set(catalog.hidden);
  const noting = isOffLimits && ((path: string): boolean => isOffLimits(path) && Boolean(hidden.add(path)));
  const finder = new ArtifactFinder(new Guard(files, root, noting));
  const others = PLACES_IN_PROJECT.filter(isCallable).flatMap(({ agent, kind, pattern }) =>
    readMatching({ finder, root, agent, scope: 'project', category: 'B', isInstalled: true }, [kind, pattern]),
  );
  return { ...catalog, entries: [...entries, ...others], hidden: [...hidden].filter((path) => files.stat(path)) };
}
