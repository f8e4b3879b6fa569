import { present } from '../../text/lists.ts';
import { isBeneathUrl, isForge, repositoryId } from '../../text/urls.ts';
import { nameKey } from '../product/names.ts';
import type { Product } from '../product/product.ts';
import type { WebClient } from './ask.ts';
import { hasMoved } from './community/forges.ts';
import type { PublicRecord } from './public-record.ts';
import type { PackageListing } from './registries/client.ts';

interface Kinship {
  status: 'found' | 'unconfirmed' | 'namesake';
  note: string;
}

/** Whether a listed package is the target's own, or a stranger's that has the same name. */
export async function judgeOwnership(
  web: WebClient,
  listing: PackageListing,
  product: Product,
  packageRepository: string | undefined,
): Promise<Kinship> {
  const ours = present([packageRepository, product.repository]);
  // A link may lead to a folder or a page within the repository.
  const isOurs = (theirs: string): boolean => ours.some((own) => `${theirs}/`.startsWith(`${own}/`));
  if (listing.repositories.some(isOurs)) return { status: 'found', note: 'same repository' };
  const [theirs] = listing.repositories;
  if (await hasMoved(web, theirs, product.repository))
    return { status: 'found', note: 'same repository, which has moved' };
  if (theirs && ours.length > 0) return { status: 'namesake', note: `same name, but published from ${theirs}` };
  const ourSites = present([product.links.homepage, product.links.documentation]);
  const isOurSite = (site: string): boolean =>
    !isForge(repositoryId(site)) && ourSites.some((own) => isBeneathUrl(site, own) && isBeneathUrl(own, site));
  if (listing.sites.some(isOurSite)) return { status: 'found', note: 'same home page' };
  if (listing.whyNoLinks) return { status: 'unconfirmed', note: `links unknown: ${listing.whyNoLinks}` };
  return { status: 'unconfirmed', note: `the ${theirs ? 'target' : 'package'} names no repository to compare` };
}

/** Whether the registries know the product's name only as a stranger's. */
export function isNameTaken(records: PublicRecord[], product: Product): boolean {
  const statuses = records
    .filter(({ name }) => name && nameKey(name) === nameKey(product.name))
    .map(({ status }) => status);
  return statuses.includes('namesake') && !statuses.includes('found');
}

/** What a search for a taken name finds is likely about the stranger. */
export function asLikelyNamesake(record: PublicRecord): PublicRecord {
  if (record.status !== 'found') return record;
  return { ...record, status: 'unconfirmed', note: `${record.note}; may be about the stranger's package of this name` };
}
