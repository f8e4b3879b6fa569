import type { Finding } from './finding.ts';
import { isCalled, type Offer } from './supply/offer.ts';
import type { Supply } from './supply/supply.ts';
import { findingFor, nothingFits } from './verdicts.ts';

/** The nearest skill, command or agent of exactly this name, with or without its plugin's prefix. */
export function offerCalled(supply: Supply, id: string): Offer | undefined {
  const among = (offers: Offer[]): Offer | undefined => offers.find((offer) => isCalled(offer, id));
  return among(supply.active) ?? among(supply.installed) ?? among(supply.all);
}

export function locate(supply: Supply, id: string): Finding {
  const offer = offerCalled(supply, id);
  return offer ? findingFor(supply, offer, []) : nothingFits(supply, id);
}
