import { join } from 'node:path';
import type { Inventory } from '../inventory/inventory.ts';
import { inventoryMarkdown } from '../inventory/markdown/inventory.ts';
import type { Files } from '../system/files.ts';
import { replaceFiles, withLock } from '../system/safe-writes.ts';
import { asJson } from '../text/json.ts';
import { PACKETS } from '../workspace/names.ts';
import { INVENTORY_JSON, MARKDOWN } from '../workspace/seal.ts';
import type { BriefContext } from './packets/brief.ts';
import { type Packets, writeBriefs } from './packets/briefs.ts';

const IN_THE_COPY = 'This is a copy without what is off-limits and likely secrets. It may lack the dependencies.';

/** `places` gives, for each added folder, where it lies in the copy. */
function withPlaces<Data>(data: Data, places: ReadonlyMap<string, string>): Data {
  if (places.size === 0) return data;
  const deepestFirst = [...places].sort(([a], [b]) => b.length - a.length);
  return JSON.parse(JSON.stringify(data), (_, value: unknown) => {
    if (typeof value !== 'string') return value;
    const [from, to] = deepestFirst.find(([location]) => value.startsWith(location)) ?? [];
    return from === undefined ? value : to + value.slice(from.length);
  });
}

export function asSeenInCopy(inventory: Inventory, copy: string, places: ReadonlyMap<string, string>): Inventory {
  const { target, notices, ...rest } = withPlaces(inventory, places);
  return { ...rest, target: { ...target, path: copy }, notices: [IN_THE_COPY, ...notices] };
}

/** Writes briefs that name the copy. */
export function handPackets(
  files: Files,
  packets: Packets,
  places: ReadonlyMap<string, string>,
  context: BriefContext,
): Promise<void> {
  const folder = join(context.home, PACKETS);
  return withLock(files, join(context.home, '.inventory.lock'), () => {
    if (files.linkTarget(folder)) files.remove(folder);
    files.makeFolder(folder);
    writeBriefs(files, withPlaces(packets, places), context);
  });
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
