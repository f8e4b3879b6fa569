import { unique } from '../../../text/lists.ts';
import type { Registry } from '../../files/findings.ts';
import type { Reply, WebClient } from '../ask.ts';
import type { LookUpSubject } from '../inquiry.ts';
import type { SearchHit } from './client.ts';
import { REGISTRIES } from './registries.ts';

/** The registries that the product publishes to, and that have a supported search. */
export function searchableRegistries({ packages, isPrivate }: LookUpSubject): Registry[] {
  return isPrivate ? [] : unique(packages.map(({ registry }) => registry)).filter((id) => REGISTRIES[id].search);
}

/** One page of hits, as the registry ranks them. Its matching is loose, so many will not name the product. */
export async function searchRegistry(web: WebClient, registry: Registry, name: string): Promise<Reply<SearchHit[]>> {
  return REGISTRIES[registry].search?.(web, name) ?? { status: 'unknown', reason: 'it has no search' };
}
