import { uniqueBy, without } from '../../text/lists.ts';
import { type CopiesOfTool, groupCopies } from './copies.ts';
import { concreteWords, hasWeakDescription } from './descriptions.ts';
import type { ScoutFinding, Verdict } from './finding.ts';
import { Matcher } from './matching/matcher.ts';
import { type Candidate, MOST_CANDIDATES, type RankedCandidate, type Ranking } from './matching/ranking.ts';
import { hasName, isUsableHere, type KnownTool } from './sources/known-tool.ts';
import type { ToolSources } from './sources/tool-sources.ts';
import { ambiguous, asListed, findingFor, type ListedTool, nothingFits, toolNamed } from './verdicts.ts';

/** What is here already wins with this share of the best score. */
const ABOUT_AS_GOOD = 0.85;
const COVERED: Verdict[] = ['NO GAP', 'AGENT-COVERS', 'WEAK-DESCRIPTION'];

interface Contender extends RankedCandidate {
  tool: KnownTool;
}

type Reasoned = Pick<Contender, 'tool' | 'score' | 'why'>;

function asCandidates(contenders: Reasoned[]): Candidate[] {
  const named = contenders.map(({ tool, score, why }) => ({ id: tool.id, score, why }));
  return uniqueBy(named, ({ id }) => id).slice(0, MOST_CANDIDATES);
}

/** Says whether a skill or an agent should handle a task, and whether it is loaded. */
export class Scout {
  private index?: { families: Map<string, CopiesOfTool>; matcher: Matcher; weak: KnownTool[] };

  private withoutCatalogs?: Scout;

  /** `among` narrows the tools that are matched. */
  constructor(
    private readonly sources: ToolSources,
    private readonly among?: KnownTool[],
  ) {}

  private get tools(): KnownTool[] {
    return this.among ?? this.sources.all;
  }

  /** The likeliest, for someone who can judge the situation. */
  shortlist(task: string): ListedTool[] {
    return uniqueBy(
      this.rank(task).contenders.map(({ tool }) => tool),
      ({ id }) => id,
    ).map(asListed);
  }

  list(): { installed: ListedTool[]; catalog: ListedTool[] } {
    const [installed, all] = [this.sources.installed, this.sources.all];
    return { installed: installed.map(asListed), catalog: without(all, installed).map(asListed) };
  }

  /** The verdict on the caller's own choice. Undefined when there is no such id. */
  pick(task: string, id: string): ScoutFinding | undefined {
    const contenders = task === '' ? [] : this.rank(task).contenders;
    const tool = contenders.find((it) => hasName(it.tool, id))?.tool ?? toolNamed(this.sources, id);
    if (!tool) return undefined;
    const chosen = contenders.find((it) => it.tool === tool) ?? { tool, score: 0, why: 'it was picked.' };
    return findingFor(this.sources, tool, asCandidates([chosen, ...contenders]));
  }

  judge(task: string): ScoutFinding {
    const finding = this.judgeAlone(task);
    if (finding.id !== undefined || this.tools.length === this.sources.installed.length) return finding;
    // A catalog changes what every word weighs. It may offer something better, but casts no doubt on what is here.
    this.withoutCatalogs ??= new Scout(this.sources, this.sources.installed);
    const here = this.withoutCatalogs.judgeAlone(task);
    return here.verdict !== null && COVERED.includes(here.verdict) ? here : finding;
  }

  private judgeAlone(task: string): ScoutFinding {
    const { matcher, weak } = this.indexed();
    const { contenders, fit } = this.rank(task);
    const [best] = contenders;
    const rival = contenders.find(({ tool }) => tool.id !== best?.tool.id);
    const settle = (winner: Reasoned): ScoutFinding => {
      const first = { ...winner, score: best?.score ?? winner.score };
      return findingFor(this.sources, winner.tool, asCandidates([first, ...contenders]));
    };
    const between = (first: Contender, second: Contender): ScoutFinding =>
      ambiguous(asCandidates(contenders), matcher.distinction(first.id, second.id), fit === 'unsure');
    if (fit === 'none' || fit === 'unsure' || !best) {
      const named = namedIn(task, weak);
      if (named) return settle({ tool: named, score: 0, why: 'the task names it' });
      if (best && rival && fit === 'unsure' && (this.sources.hasCatalog || best.relevance === 'fits'))
        return between(best, rival);
      const near = asCandidates(contenders.slice(0, MOST_CANDIDATES).filter(({ relevance }) => relevance !== 'far'));
      return nothingFits(this.sources, task, asCandidates(contenders), near);
    }
    const isClose = ({ relevance, restsOnOneWord, score }: Contender): boolean =>
      relevance === 'fits' && !restsOnOneWord && score >= ABOUT_AS_GOOD * best.score;
    const winner = contenders.find((contender) => isUsableHere(contender.tool) && isClose(contender));
    if (winner) return settle(winner);
    return fit === 'clear' || !rival || rival !== contenders[1] ? settle(best) : between(best, rival);
  }

  private rank(task: string): { contenders: Contender[]; fit: Ranking['fit'] } {
    const { families, matcher } = this.indexed();
    const { candidates, fit } = matcher.rank(task);
    const contenders = candidates.flatMap((candidate) => {
      const tool = families.get(candidate.id)?.nearest;
      return tool ? { ...candidate, tool } : [];
    });
    return { contenders, fit };
  }

  private indexed(): NonNullable<Scout['index']> {
    if (this.index) return this.index;
    const families = groupCopies(this.sources, this.tools);
    const matcher = new Matcher([...families.values()].map(({ described }) => described));
    const weak = this.sources.active.filter((tool) => tool.kind === 'skill' && hasWeakDescription(tool));
    this.index = { families, matcher, weak };
    return this.index;
  }
}

/** A skill with a weak description has only its name to be found by. */
function namedIn(task: string, tools: KnownTool[]): KnownTool | undefined {
  const said = concreteWords(task);
  return tools.find(({ id }) => {
    const name = [...concreteWords(id)];
    return name.length > 0 && name.every((word) => said.has(word));
  });
}
