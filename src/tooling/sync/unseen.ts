import { type Catalog, UNIVERSAL } from '../catalog/artifact.ts';
import type { Discrepancy, ListedKind } from './discrepancy.ts';
import type { Toolset } from './toolset.ts';

/** A tool's name need not be its file's, so any listed name of its kind may be what was not seen. */
function mayHide({ hidden, notCheckedOut }: Catalog, kind: ListedKind): boolean {
  return [...hidden, ...notCheckedOut].some((path) => {
    const folder = /.*[\\/]\.claude[\\/](skills|agents|commands)(?=$|[\\/])/.exec(path)?.[1];
    // A skill is also called as a command.
    return folder ? (folder === 'agents') === (kind === 'agent') : !path.endsWith('.json');
  });
}

/** The tools, with the listed names that only seem to be gone. Those may stay, and none is added. */
export function withHiddenTools(tools: Toolset, catalog: Catalog, found: Discrepancy[], isCertain: boolean): Toolset {
  const unseen = new Map(
    found.flatMap((it) => {
      const name = it.type === 'renamed' ? it.from : it.type === 'stale' ? it.name : undefined;
      if (name === undefined) return [];
      const mayBeTracked = !isCertain && catalog.isOffLimits !== undefined && tools.leftOut.includes(name);
      return mayBeTracked || mayHide(catalog, it.kind) ? [[`${it.kind} ${name}`, { group: UNIVERSAL }] as const] : [];
    }),
  );
  if (unseen.size === 0) return tools;
  return { ...tools, find: (kind, name) => tools.find(kind, name) ?? unseen.get(`${kind} ${name}`) };
}
