import type { Product } from '../../survey/product/product.ts';
import type { LookUp } from '../../survey/survey.ts';
import type { PublicRecord } from '../../survey/web/public-record.ts';
import { present } from '../../text/lists.ts';
import { isBeneathUrl } from '../../text/urls.ts';

function sitesOf({ links, repository }: Product): string[] {
  return present([...Object.values(links), repository && `https://${repository}`]);
}

/**
 * A file may be marked off-limits after its names and links were looked up, and the answers would give them away.
 * Returns the answers without those, and undefined when all were about a name that the product no longer has.
 */
export function recordsStillAllowed({ asked, records }: LookUp, now: Product): PublicRecord[] | undefined {
  if (asked.name !== now.name) return undefined;
  const hasPackage = ({ packages }: Product, name: string): boolean => packages.some((own) => own.name === name);
  const hasSite = (product: Product, url: string): boolean => sitesOf(product).some((site) => isBeneathUrl(url, site));
  const isWithdrawn = ({ name, url }: PublicRecord): boolean =>
    (name !== undefined && hasPackage(asked, name) && !hasPackage(now, name)) ||
    (url !== undefined && hasSite(asked, url) && !hasSite(now, url));
  return records.filter((record) => !isWithdrawn(record));
}
