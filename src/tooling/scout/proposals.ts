import { present, sum, words } from '../../text/lists.ts';
import { claimsPurpose, claimsSearchAndFix, namesProgramAndPurpose, quotesCommand } from '../usage/gaps/claims.ts';
import { NOTHING_TO_WRITE } from '../usage/gaps/skills.ts';
import type { AutomationKind, CommandPattern, Procedure, UsageGap } from '../usage/gaps/usage-gap.ts';
import type { ScoutFinding, Verdict } from './finding.ts';
import { clausesOf } from './matching/clauses.ts';
import { plainWords, Stems } from './matching/terms.ts';
import type { KnownTool } from './sources/known-tool.ts';
import type { ToolSources } from './sources/tool-sources.ts';
import { findingFor } from './verdicts.ts';

export interface ScoutedGap extends UsageGap {
  /** For a repeated procedure. Its verdict is null when there was no catalog to check. */
  scout?: { verdict: Verdict | null; id?: string; install: string[] };
  /** One sentence, only for a procedure that nothing covers. */
  proposal?: string;
}

/** What a tool says of itself, without what it turns away. */
interface Claim {
  tool: KnownTool;
  text: string;
  /** Its start, which says what it is for. What comes later it may do only in passing. */
  lead: string;
  /** Stems. */
  inLead: Set<string>;
}

const LEAD_CHARACTERS = 100;
/** Programs whose names are everyday words, or which do too many things for a mention to say which. */
const SAY_LITTLE = new Set(words('go make just task black next fly mix bundle curl wget ssh aws gcloud az'));

const FITS: Record<AutomationKind, string> = {
  skill: 'a skill',
  hook: 'a hook, as it takes no judgement',
  agent: 'a skill, which can hand the work to an agent and keep only the result',
};

/**
 * Finds the tool that says it does a procedure. A procedure is a few common words, such as "build" and "test", and
 * ranking by words alone would find some skill for every one.
 */
class Claims {
  private readonly stems = new Stems();
  private readonly claims: Claim[];

  constructor(tools: KnownTool[]) {
    this.claims = tools.map((tool) => {
      const { own } = clausesOf(tool.description);
      const lead = (own[0] ?? '').slice(0, LEAD_CHARACTERS);
      const name = this.stemsOf(tool.id);
      return { tool, text: own.join(' '), lead, inLead: new Set([...name, ...this.stemsOf(lead)]) };
    });
  }

  /** The nearest of those that say most about it. */
  bestFor({ commands }: Procedure): KnownTool | undefined {
    if (commands.length === 0) return this.claims.find(({ lead }) => claimsSearchAndFix(lead))?.tool;
    const covering = commands.reduce((claims, command) => claims.filter(this.testFor(command)), this.claims);
    const said = this.stemsOf(commands.map(({ pattern }) => pattern).join(' '));
    const weight = ({ tool, inLead }: Claim): number =>
      tool.place.type === 'active' ? said.length + 1 : sum(said, (stem) => Number(inLead.has(stem)));
    return covering.sort((a, b) => weight(b) - weight(a))[0]?.tool;
  }

  private testFor(command: CommandPattern): (claim: Claim) => boolean {
    const { pattern, purpose } = command;
    const [program = '', ...operands] = pattern.split(' ').filter((word) => !/^-|^run$/.test(word));
    const named = this.stemsOf(`${program} ${operands[0] ?? ''}`);
    const isTelling =
      !SAY_LITTLE.has(program) && (purpose !== 'other' || operands.length > 0) && !pattern.includes('*');
    // Committing and pushing share a purpose, but what does one need not do the other.
    const verb = purpose === 'commit' ? this.stemsOf(operands[0] ?? '') : [];
    // A program's name alone does not say what is done with it.
    if (operands.length === 0) named.push(...this.stemsOf(purpose));
    return ({ text, lead, inLead }) => {
      if (quotesCommand(text, command) || namesProgramAndPurpose(lead, command)) return true;
      if (isTelling && named.every((stem) => inLead.has(stem))) return true;
      return claimsPurpose(lead, command) && verb.every((stem) => inLead.has(stem));
    };
  }

  private stemsOf(text: string): string[] {
    return plainWords(text).map((word) => this.stems.of(word));
  }
}

function existingRemedy({ verdict, id, isBuiltIn, advice }: ScoutFinding): string {
  if (isBuiltIn) return `Use Claude Code's built-in ${id} for it.`;
  if (verdict === 'WEAK-DESCRIPTION')
    return present([`Mend the description of ${id}, which should fire here.`, advice]).join(' ');
  return `${verdict === 'MISSING' ? 'Install' : 'Bring in'} ${id}, which already covers it.`;
}

/** Looks for each repeated procedure wherever the scout does, so that what exists is never proposed. */
export function withScoutVerdicts(gaps: UsageGap[], sources: ToolSources): ScoutedGap[] {
  // To bring back what was switched off would undo the advice on bloat.
  const claims = new Claims(
    sources.all
      .filter(({ place }) => place.type !== 'dormant' && place.type !== 'disabled-plugin')
      // An active skill has been judged already, by what its text runs.
      .filter((tool) => tool.place.type !== 'active' || tool.kind === 'agent'),
  );
  return gaps.flatMap((gap): ScoutedGap | [] => {
    const { procedure } = gap;
    if (!procedure) return gap;
    const tool = claims.bestFor(procedure);
    if (!tool && gap.candidate === NOTHING_TO_WRITE) return gap;
    if (!tool && !sources.hasCatalog) return { ...gap, scout: { verdict: null, install: [] } };
    if (!tool) {
      const proposal = `No skill or agent covers "${procedure.steps}": it fits ${FITS[procedure.fits]}.`;
      return { ...gap, scout: { verdict: 'NONEXISTENT', install: [] }, proposal };
    }
    const finding = findingFor(sources, tool, []);
    const { verdict, id, install, isBuiltIn } = finding;
    if ((verdict === 'NO GAP' || verdict === 'AGENT-COVERS') && !isBuiltIn) return [];
    return {
      ...gap,
      candidate: existingRemedy(finding),
      snippet: undefined,
      remedy: undefined,
      scout: { verdict, id, install },
    };
  });
}
