import { unique } from '../../../text/lists.ts';
import type { Registry } from '../../files/findings.ts';
import type { Asker, Reply } from '../ask.ts';
import type { Subject } from '../inquiry.ts';
import type { SearchHit } from './client.ts';
import { REGISTRIES } from './registries.ts';

/** The registries that the product publishes to, and that have a supported search. */
export function searchableRegistries({ packages, isPrivate }: Subject): Registry[] {
  return isPrivate ? [] : unique(packages.map(({ registry }) => registry)).filter((id) => REGISTRIES[id].search);
}

/** One page of hits, as the registry ranks them. Its matching is loose, so many will not name the product. */
export async function searchRegistry(asker: Asker, registry: Registry, name: string): Promise<Reply<SearchHit[]>> {
  return REGISTRIES[registry].search?.(asker, name) ?? { status: 'unknown', reason: 'it has no search' };
}
