import { uniqueBy, without } from '../../text/lists.ts';
import { concreteWords, isWeak } from './descriptions.ts';
import { type Family, familiesOf } from './families.ts';
import type { Finding } from './finding.ts';
import { Matcher } from './matching/matcher.ts';
import { type Candidate, MOST_CANDIDATES, type Ranked, type Ranking } from './matching/ranking.ts';
import { isCalled, isHere, type Offer } from './supply/offer.ts';
import type { Supply } from './supply/supply.ts';
import { findingFor, HOW_TO_CHOOSE, type Listed, listed, nothingFits, offerCalled, unsure } from './verdicts.ts';

/** What is here already wins with this share of the best score. */
const ABOUT_AS_GOOD = 0.85;

interface Contender extends Ranked {
  offer: Offer;
}

function asCandidates(contenders: Contender[]): Candidate[] {
  const named = contenders.map(({ offer, score, why }) => ({ id: offer.id, score, why }));
  return uniqueBy(named, ({ id }) => id).slice(0, MOST_CANDIDATES);
}

/** Says whether a skill or an agent should handle a task, and whether it is loaded. */
export class Scout {
  private index?: { families: Map<string, Family>; matcher: Matcher; weak: Offer[] };

  constructor(private readonly supply: Supply) {}

  /** The likeliest, for someone who can judge the situation. */
  shortlist(task: string): Listed[] {
    return uniqueBy(
      this.rank(task).contenders.map(({ offer }) => offer),
      ({ id }) => id,
    ).map(listed);
  }

  list(): { installed: Listed[]; catalog: Listed[] } {
    const [installed, all] = [this.supply.installed, this.supply.all];
    return { installed: installed.map(listed), catalog: without(all, installed).map(listed) };
  }

  /** The verdict on the caller's own choice. Undefined when there is no such id. */
  pick(task: string, id: string): Finding | undefined {
    const contenders = task === '' ? [] : this.rank(task).contenders;
    const offer = contenders.find((it) => isCalled(it.offer, id))?.offer ?? offerCalled(this.supply, id);
    if (!offer) return undefined;
    const chosen = contenders.find((it) => it.offer === offer) ?? {
      id,
      offer,
      score: 0,
      bearing: 'fits',
      why: 'it was picked.',
    };
    return findingFor(this.supply, offer, asCandidates([chosen, ...contenders]));
  }

  judge(task: string): Finding {
    const { matcher, weak } = this.indexed();
    const { contenders, fit } = this.rank(task);
    const [best, second] = contenders;
    const settle = (winner: Contender): Finding => {
      const first = { ...winner, score: best?.score ?? winner.score };
      return findingFor(this.supply, winner.offer, asCandidates([first, ...contenders]));
    };
    if (fit === 'none' || fit === 'unsure' || !best) {
      const named = namedIn(task, weak);
      if (named) return settle({ id: named.id, offer: named, score: 0, bearing: 'fits', why: 'the task names it' });
      if (best && fit === 'unsure' && (this.supply.hasCatalog || best.bearing === 'fits'))
        return unsure(asCandidates(contenders));
      const near = asCandidates(contenders.slice(0, MOST_CANDIDATES).filter(({ bearing }) => bearing !== 'far'));
      return nothingFits(this.supply, task, asCandidates(contenders), near);
    }
    const isClose = ({ bearing, score }: Contender): boolean =>
      bearing === 'fits' && score >= ABOUT_AS_GOOD * best.score;
    const winner = contenders.find((contender) => isHere(contender.offer) && isClose(contender));
    if (winner) return settle(winner);
    if (fit === 'clear' || !second || second.offer.id === best.offer.id) return settle(best);
    return {
      verdict: 'AMBIGUOUS',
      why: `${best.offer.id} and ${second.offer.id} fit about equally. ${matcher.distinction(best.id, second.id)}`,
      advice: HOW_TO_CHOOSE,
      candidates: asCandidates(contenders),
      install: [],
    };
  }

  private rank(task: string): { contenders: Contender[]; fit: Ranking['fit'] } {
    const { families, matcher } = this.indexed();
    const { candidates, fit } = matcher.rank(task);
    const contenders = candidates.flatMap((candidate) => {
      const offer = families.get(candidate.id)?.nearest;
      return offer ? { ...candidate, offer } : [];
    });
    return { contenders, fit };
  }

  private indexed(): NonNullable<Scout['index']> {
    if (this.index) return this.index;
    const families = familiesOf(this.supply);
    const matcher = new Matcher([...families.values()].map(({ described }) => described));
    const weak = this.supply.active.filter((offer) => offer.kind === 'skill' && isWeak(offer));
    this.index = { families, matcher, weak };
    return this.index;
  }
}

/** A skill with a weak description has only its name to be found by. */
function namedIn(task: string, offers: Offer[]): Offer | undefined {
  const said = concreteWords(task);
  return offers.find(({ id }) => {
    const name = [...concreteWords(id)];
    return name.length > 0 && name.every((word) => said.has(word));
  });
}
