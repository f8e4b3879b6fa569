import type { Finding } from './finding.ts';
import { isCalled } from './sources/offer.ts';
import type { Sources } from './sources/sources.ts';
import { findingFor, nothingFits } from './verdicts.ts';

/** The nearest skill, command or agent of exactly this name, with or without its plugin's prefix. */
export function locate(sources: Sources, id: string): Finding {
  const offer = sources.active.find((own) => isCalled(own, id)) ?? sources.all.find((other) => isCalled(other, id));
  return offer ? findingFor(sources, offer, []) : nothingFits(sources, id);
}
