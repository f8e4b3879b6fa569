import { absoluteFor, type Caller } from '../../../command/caller.ts';
import { fetchOnDemand } from '../../../survey/origins.ts';
import type { GitOrigin } from '../../../target/origin.ts';
import { originAt } from '../../../target/target.ts';
import type { ToolSourceOptions } from './tool-sources.ts';

/** Resolves each catalog to a path. One that is a git URL is cloned. */
export async function namedCatalogs(
  caller: Caller,
  typed: string[] = [],
): Promise<Pick<ToolSourceOptions, 'catalogs' | 'clones'>> {
  const [catalogs, clones] = [[] as string[], new Map<string, GitOrigin>()];
  for (const text of typed) {
    const origin = originAt(caller.system.files, caller.cwd, text);
    if (origin?.kind !== 'git') catalogs.push(absoluteFor(caller, text));
    else {
      const { folder, notices } = await fetchOnDemand(caller, origin);
      caller.notify(...notices);
      catalogs.push(folder);
      clones.set(folder, origin);
    }
  }
  return { catalogs, clones };
}
