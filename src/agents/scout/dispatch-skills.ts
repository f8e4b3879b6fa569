import { present } from '../../text/lists.ts';
import { at } from '../../text/loose-data.ts';
import { addMarketplace, installPlugin } from '../adapters/claude-code/commands.ts';
import { marketplaceRegister } from '../adapters/claude-code/installed-plugins.ts';
import { userPlaces } from '../adapters/claude-code/places.ts';
import type { Finding } from './finding.ts';
import { locate } from './locate.ts';
import { isCalled } from './supply/offer.ts';
import type { Supply } from './supply/supply.ts';

/** A plugin that is known to hold some skills, whether or not its marketplace is on this machine. */
export interface Supplier {
  plugin: string;
  marketplace: string;
  repository: string;
}

export interface WantedSkill {
  name: string;
  supplier?: Supplier;
}

function fromSupplier({ system, finder }: Supply, id: string, { plugin, marketplace, repository }: Supplier): Finding {
  const known = marketplaceRegister(finder, userPlaces(system).plugins);
  const add = at(known, marketplace) === undefined && addMarketplace(repository);
  return {
    verdict: 'MISSING',
    id,
    why: `It is in the plugin ${plugin}.`,
    scope: 'user',
    candidates: [],
    install: present([add, installPlugin(`${plugin}@${marketplace}`)]),
  };
}

/** The scout's verdict on each wanted skill that is not active here. */
export function findMissingSkills(supply: Supply, wanted: WantedSkill[]): Map<string, Finding> {
  const missing = new Map<string, Finding>();
  for (const { name, supplier } of wanted) {
    if (supply.active.some((offer) => isCalled(offer, name))) continue;
    // A skill of that name in some catalog may be a stranger's, so a known supplier is taken first.
    const isInstalled = supply.installed.some((offer) => isCalled(offer, name));
    const finding = supplier && !isInstalled ? fromSupplier(supply, name, supplier) : locate(supply, name);
    if (!finding.isBuiltIn) missing.set(name, finding);
  }
  return missing;
}
