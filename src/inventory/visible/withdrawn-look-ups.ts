import type { Product } from '../../survey/product/product.ts';
import type { Survey } from '../../survey/survey.ts';
import type { PublicRecord } from '../../survey/web/public-record.ts';
import { present } from '../../text/lists.ts';
import { isBeneathUrl } from '../../text/urls.ts';

function sitesOf({ links, repository }: Product): string[] {
  return present([...Object.values(links), repository && `https://${repository}`]);
}

/**
 * A file may be marked off-limits after its names and links were looked up, and the answers would give them away.
 * Returns the survey without those answers, or the same survey if there are none.
 */
export function withoutWithdrawnLookUps(survey: Survey, asked: Product, now: Product): Survey {
  const { publicRecords, phases } = survey;
  if (!publicRecords) return survey;
  if (asked.name !== now.name) return { ...survey, publicRecords: undefined, phases: { ...phases, web: 'skipped' } };
  const hasPackage = ({ packages }: Product, name: string): boolean => packages.some((own) => own.name === name);
  const hasSite = (product: Product, url: string): boolean => sitesOf(product).some((site) => isBeneathUrl(url, site));
  const isWithdrawn = ({ name, url }: PublicRecord): boolean =>
    (name !== undefined && hasPackage(asked, name) && !hasPackage(now, name)) ||
    (url !== undefined && hasSite(asked, url) && !hasSite(now, url));
  const kept = publicRecords.filter((record) => !isWithdrawn(record));
  return kept.length === publicRecords.length ? survey : { ...survey, publicRecords: kept };
}
