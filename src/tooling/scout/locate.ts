import type { Finding } from './finding.ts';
import { isCalled, type Offer } from './sources/offer.ts';
import type { Sources } from './sources/sources.ts';
import { findingFor, nothingFits } from './verdicts.ts';

/** The nearest skill, command or agent of exactly this name, with or without its plugin's prefix. */
export function locate(sources: Sources, id: string): Finding {
  const among = (offers: Offer[]): Offer | undefined => offers.find((offer) => isCalled(offer, id));
  const offer = among(sources.active) ?? among(sources.installed) ?? among(sources.all);
  return offer ? findingFor(sources, offer, []) : nothingFits(sources, id);
}
