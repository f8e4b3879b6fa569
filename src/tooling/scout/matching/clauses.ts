/** Work that a description turns away, and the names that it may be handing that work to. */
export interface Boundary {
  text: string;
  names: string[];
}

export interface Clauses {
  /** The sentences that say what the skill is for. */
  own: string[];
  boundaries: Boundary[];
}

const SENTENCE_END = /(?<=[.!?]['"”’)]?)(?<!\b(?:e\.g|i\.e|vs)\.) (?=[^a-z]|not\b)/;
/** A lower-case "not" in mid-sentence is usually a symptom, as in "the cache is not refreshing". */
const SHOUTED_REFUSAL = /\b(?:(?:[Dd]o|DO|[Dd]oes|[Ii]t is) )?NOT\b(?! NULL| IN\b| EXISTS)|\bSKIP\b/g;
const SPOKEN_REFUSAL =
  /(?:^|(?<=[;,(—–-] ?))(?:but )?not (?:for|when|to be used|intended|meant)\b|^not\b|\b(?:do not|don['’]t|never|should not be) (?:use|used|trigger|invoke)(?: it| this| this skill)? (?:for|when|to|on|if)\b|\b(?:does not|doesn['’]t) (?:cover|handle)\b|^skip (?:for|when|if)\b|^(?:for|to|if) (?=.{1,160}\b(?:use|see|prefer) \S+(?: skill| agent)?(?: instead\b|\.?$))/gi;
const HANDOVER =
  /(?:\b(?:that is|that['’]s|those are|use|see|prefer|belongs to)|→|->) (?:the )?|\((?=[^\s()]{1,60}\))/gi;
const NAME = /[\p{L}\p{N}][\p{L}\p{N}_:-]*/gu;

/** Tells what a description claims from what it turns away. */
export function clausesOf(description: string): Clauses {
  const clauses: Clauses = { own: [], boundaries: [] };
  for (const sentence of description.replace(/\s+/g, ' ').trim().split(SENTENCE_END)) {
    const starts = [...sentence.matchAll(SHOUTED_REFUSAL), ...sentence.matchAll(SPOKEN_REFUSAL)]
      .map((match) => match.index)
      .sort((a, b) => a - b);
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

function boundaryOf(clause: string): Boundary {
  const handovers = [...clause.matchAll(HANDOVER)].filter(
    (match) => !/^use (?:for|when|to)\b/i.test(clause.slice(match.index, match.index + 9)),
  );
  const handover = handovers.at(-1);
  if (!handover) return { text: clause, names: [] };
  const names =
    clause
      .slice(handover.index + handover[0].length)
      .toLowerCase()
      .match(NAME) ?? [];
  return { text: clause.slice(0, handover.index), names };
}
