import { join } from 'node:path';
import type { Inventory } from '../inventory/inventory.ts';
import { inventoryMarkdown } from '../reports/markdown/inventory.ts';
import type { Files } from '../system/files.ts';
import { replaceFiles, withLock } from '../system/safe-writes.ts';
import { asJson } from '../text/json.ts';
import { INVENTORY_JSON, MARKDOWN } from './seal.ts';

const IN_THE_COPY = 'This is a copy without what is off-limits, likely secrets and dependencies.';

/** `places` gives, for each added folder, where it lies in the copy. */
export function asSeenInCopy(inventory: Inventory, copy: string, places: ReadonlyMap<string, string>): Inventory {
  const deepestFirst = [...places].sort(([a], [b]) => b.length - a.length);
  const moved = (_: string, value: unknown): unknown => {
    if (typeof value !== 'string') return value;
    const [from, to] = deepestFirst.find(([location]) => value.startsWith(location)) ?? [];
    return from === undefined ? value : to + value.slice(from.length);
  };
  const { target, notices, ...rest }: Inventory = JSON.parse(JSON.stringify(inventory), moved);
  return { ...rest, target: { ...target, path: copy }, notices: [IN_THE_COPY, ...notices] };
}

/** Returns the path of the Markdown. */
export async function handInventory(files: Files, folder: string, inventory: Inventory): Promise<string> {
  files.makeFolder(folder);
  await withLock(files, join(folder, '.inventory.lock'), () =>
    replaceFiles(files, [
      { path: join(folder, INVENTORY_JSON), content: asJson(inventory) },
      { path: join(folder, MARKDOWN), content: inventoryMarkdown(inventory) },
    ]),
  );
  return join(folder, MARKDOWN);
}
