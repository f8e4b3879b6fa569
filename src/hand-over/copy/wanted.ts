import { addedPath, originOf } from '../../decisions/additions.ts';
import { isBuildOutput } from '../../file-index/zones.ts';
import type { Assessment } from '../../inventory/assess.ts';
import { forwardSlashes, inventoryPath } from '../../target/target.ts';
import { addFoldersAbove } from './sources.ts';

/** What goes into the copy though git would not track it: what the user added, and dispatched build output. */
export class Wanted {
  private readonly added: Set<string>;
  private readonly dispatched: Set<string>;
  private readonly output: Set<string>;
  private readonly above = new Set<string>();

  constructor({ target, decisions, materials, findings }: Assessment) {
    const added = decisions.additions.flatMap((addition) => {
      // An added archive is unpacked, and is wanted itself too.
      const origin = addition.kind === 'origin' ? originOf(target, addition) : undefined;
      return [addedPath(target, addition) ?? [], origin?.kind === 'archive' ? forwardSlashes(origin.text) : []].flat();
    });
    this.added = new Set(added.map((path) => inventoryPath(target, path)));
    this.dispatched = new Set(Object.values(materials.byRow).flatMap(({ paths }) => paths));
    const built = new Set([...findings.assets, ...findings.binaries].map(({ path }) => path));
    const isOutput = (path: string): boolean => built.has(path) || path.split('/').slice(0, -1).some(isBuildOutput);
    this.output = new Set([...this.dispatched].filter(isOutput));
    for (const path of [...this.added, ...this.output]) addFoldersAbove(path, this.above);
  }

  isAdded(path: string): boolean {
    return this.added.has(path);
  }

  isDispatched(path: string): boolean {
    return this.dispatched.has(path);
  }

  /** The user overrules any reason to leave a path out, and the dispatch mapping only an ignore rule. */
  lifts(path: string, isOnlyIgnored: boolean): boolean {
    return this.added.has(path) || (isOnlyIgnored && this.output.has(path));
  }

  isAbove(folder: string): boolean {
    return this.above.has(folder);
  }
}
