import { unique } from '../../../text/lists.ts';

/** Work that a description turns away, and the names that it may be handing that work to. */
export interface Disclaimer {
  text: string;
  names: string[];
}

export interface Clauses {
  /** The sentences that say what the skill is for. */
  own: string[];
  boundaries: Disclaimer[];
}

const SENTENCE_END = /(?<=[.!?]['"”’)]?)(?<!\b(?:e\.g|i\.e|vs)\.) (?=[^a-z]|not\b)/;
/** A lower-case "not" in mid-sentence is usually a symptom, as in "the cache is not refreshing". */
const SHOUTED_REFUSAL = /\b(?:(?:[Dd]o|DO|[Dd]oes|[Ii]t is) )?NOT\b(?! NULL| IN\b| EXISTS)|\bSKIP(?=:| [a-z])/g;
const SPOKEN_REFUSAL = anyOf([
  /^not\b/,
  /(?<=[;,(—–-] ?|but )not (?:for|when|to be used|intended|meant)\b/,
  /\b(?:do not|don['’]t|never|should not be) (?:used?|trigger|invoke)(?: it| this| this skill)?(?: (?:for|when|to|on|if)\b|:)/,
  /\b(?:does not|doesn['’]t) (?:cover|handle)\b/,
  /^skip (?:for|when|if)\b/,
  /(?:^|(?<=; ))(?:for|to|if) (?=[^;]{1,160}\b(?:use|see|prefer) (?:the )?[^\s;]{1,60}(?: skill| agent)?(?: instead\b|;|\.?$))/,
]);
/** What comes before the name of the skill that takes the work. */
const HANDOVER = anyOf([
  /\b(?:that is|that['’]s|those are|see|prefer|belongs to) /,
  /(?<!(?:not|n['’]t|never) )\buse (?!(?:for|when|to)\b)/,
  /→|->/,
  /\((?=[^\s()]{1,60}\))/,
]);
const NAME = /[\p{L}\p{N}][\p{L}\p{N}_:-]*/gu;
const MOST_NAMES = 8;
/** Several times what a router is shown. */
const LONGEST_DESCRIPTION = 6000;

function anyOf(patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map((pattern) => pattern.source).join('|'), 'gi');
}

/** Tells what a description claims from what it turns away. */
export function clausesOf(description: string): Clauses {
  const clauses: Clauses = { own: [], boundaries: [] };
  const text = description.slice(0, LONGEST_DESCRIPTION).replace(/\s+/g, ' ').trim();
  for (const sentence of text.split(SENTENCE_END)) {
    const refusals = [...sentence.matchAll(SHOUTED_REFUSAL), ...sentence.matchAll(SPOKEN_REFUSAL)];
    const starts = unique(refusals.map((match) => match.index)).sort((a, b) => a - b);
    const own = sentence.slice(0, starts[0]).trim();
    if (own) clauses.own.push(own);
    starts.forEach((start, index) => {
      for (const part of sentence.slice(start, starts[index + 1]).split(/(?<=\))[,;] /)) {
        clauses.boundaries.push(boundaryOf(part));
      }
    });
  }
  return clauses;
}

function boundaryOf(clause: string): Disclaimer {
  const handover = [...clause.matchAll(HANDOVER)].at(-1);
  if (!handover) return { text: clause, names: [] };
  const rest = clause.slice(handover.index + handover[0].length).toLowerCase();
  return { text: clause.slice(0, handover.index), names: unique(rest.match(NAME) ?? []).slice(0, MOST_NAMES) };
}
