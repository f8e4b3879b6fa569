import { LOOKUP_TOOLS, MCP_TOOL, SKILL_TOOL } from '../../../agents/tool-names.ts';
import { unique } from '../../../text/lists.ts';
import type { Action } from '../shell/actions.ts';
import { BoundedCounts, type CallTime, Forms, LEAST_SESSIONS, Occurrences, type UnrankedGap } from './counts.ts';
import type { ExistingAutomation } from './existing-automation.ts';
import { ADVICE, CHECKS } from './purposes.ts';
import { NOTHING_TO_WRITE } from './skills.ts';
import type { CommandPattern, Procedure } from './usage-gap.ts';

const LEAST_REPEATS = 8;
const LEAST_WITHOUT_COMMANDS = 10;
const MOST_STEPS = 5;
const MOST_SEQUENCES = 20_000;
const ARROW = ' → ';

/** `role` is one letter: Search, Read, Edit, Fetch from outside, or any other Command. */
interface Step extends CommandPattern {
  role: 'S' | 'R' | 'E' | 'F' | 'C';
}

// Leads up to an edit and goes on to commands, or is commands alone. That rules out the other turns of the same loop.
const WORKFLOW_SHAPE = /^(F?S?R?E[CF]+|FS?R?E|SRE|[CF]{2,})$/;

const toolStep = (pattern: string, role: Step['role']): Step => ({ pattern, purpose: 'other', role });
const EDIT = toolStep('Edit', 'E');
const TOOL_STEPS = new Map(LOOKUP_TOOLS.map(([tool, role]) => [tool, toolStep(tool, role)])).set(EDIT.pattern, EDIT);

class SequenceTally extends Occurrences {
  steps: Step[] = [];
  failures = 0;
  /** The lines of its steps, one below the other. */
  readonly forms = new Forms();
}

/** Sequences of tools and commands that are repeated. A run of one step counts as that step once. */
export class Workflows {
  private readonly tallies = new BoundedCounts(MOST_SEQUENCES, () => new SequenceTally());
  /** The newest first. */
  private recent: Step[] = [];

  breakOff(): void {
    this.recent = [];
  }

  /** Bookkeeping tools are no step, and do not part the steps around them. */
  seeTool(tool: string, moment: CallTime, hasFailed: boolean): void {
    const step = TOOL_STEPS.get(tool) ?? (MCP_TOOL.test(tool) && toolStep(tool, 'F'));
    if (step) this.add(step, moment, hasFailed);
    else if (tool === SKILL_TOOL) this.breakOff();
  }

  seeAction({ pattern, purpose, isUnlisted, line }: Action, moment: CallTime, hasFailed: boolean): void {
    if (isUnlisted && hasFailed) return;
    this.add({ pattern, purpose, line, role: purpose === 'review' || purpose === 'ci' ? 'F' : 'C' }, moment, hasFailed);
  }

  private add(step: Step, moment: CallTime, hasFailed: boolean): void {
    const earlier = this.recent.findIndex(({ pattern }) => pattern === step.pattern);
    if (earlier === 0) return;
    this.recent.length = Math.min(this.recent.length, earlier < 0 ? MOST_STEPS - 1 : earlier);
    this.recent.unshift(step);
    if (step.role === 'S' || step.role === 'R') return;
    let [key, shape, lines] = ['', '', ''];
    for (const { pattern, role, line = '' } of this.recent) {
      key = key ? pattern + ARROW + key : pattern;
      shape = role + shape;
      lines = `${line}\n${lines}`;
      if (!WORKFLOW_SHAPE.test(shape)) continue;
      const tally = this.tallies.of(key);
      if (tally.count === 0) tally.steps = this.recent.slice(0, shape.length).reverse();
      tally.add(moment);
      tally.forms.of(lines).add(moment);
      if (hasFailed) tally.failures++;
    }
  }

  findings(coverage: ExistingAutomation): UnrankedGap[] {
    const explained = ({ count, steps }: SequenceTally): number => count * steps.length;
    const repeated = [...this.tallies.rows.values()].filter(isWorkflow).sort((a, b) => explained(b) - explained(a));
    const kept: SequenceTally[] = [];
    for (const tally of repeated) if (!kept.some(({ steps }) => overlap(steps, tally.steps))) kept.push(tally);
    return kept.filter(({ steps }) => !isCovered(steps, coverage)).map(findingOf);
  }
}

function commandsOf(steps: Step[]): Step[] {
  return steps.filter(({ role }) => role === 'C' || role === 'F');
}

function isWorkflow({ steps, count, sessions }: SequenceTally): boolean {
  if (sessions < LEAST_SESSIONS) return false;
  const commands = commandsOf(steps);
  if (commands.length === 0) return count >= LEAST_WITHOUT_COMMANDS;
  // Staging and committing are one act, as are searching the web and opening a result.
  const isOneAct = /^(git add( git commit)?|WebSearch WebFetch|WebFetch WebSearch)$/.test(
    commands.map(({ pattern }) => pattern).join(' '),
  );
  return count >= LEAST_REPEATS && !isOneAct && steps.at(-1)?.purpose !== 'stage';
}

/** Whether `lesser` is only another cut of `better`. */
function overlap(better: Step[], lesser: Step[]): boolean {
  const isShared = (step: Step): boolean => better.some(({ pattern }) => pattern === step.pattern);
  const commands = commandsOf(lesser);
  if (commands.length === 0) return lesser.every(isShared);
  const shared = commands.filter(isShared).length;
  return shared >= 2 || (shared === 1 && lesser.filter(isShared).length >= 2);
}

/** Whatever commits has staged. */
function toBeCovered(steps: Step[]): Step[] {
  return commandsOf(steps).filter(({ purpose }) => purpose !== 'stage');
}

function isCovered(steps: Step[], coverage: ExistingAutomation): boolean {
  const commands = toBeCovered(steps);
  return commands.length === 0 ? coverage.coversSearchAndFix() : commands.every((it) => coverage.covers(it));
}

function findingOf(tally: SequenceTally): UnrankedGap {
  const { steps, count, failures } = tally;
  const lines = tally.forms.usual?.split('\n') ?? [];
  const commands = commandsOf(steps.map((step, at) => ({ ...step, line: lines[at] || undefined })));
  const names = commands.map(({ pattern }) => pattern);
  const areChecks = commands.length > 0 && commands.every(({ purpose }) => CHECKS.has(purpose));
  const followsEdit = steps.includes(EDIT) && steps.at(-1) !== EDIT;
  const doing = unique(commands.map(({ purpose }) => ADVICE[purpose].does)).join(', then ');
  const procedure: Procedure = {
    steps: doing
      ? `${doing} with ${names.join(', ')}${followsEdit ? ' after editing' : ''}`
      : 'search the code and fix it',
    commands: toBeCovered(steps),
    fits: 'skill',
  };
  return {
    gap: {
      kind: 'workflow',
      subject: steps.map(({ pattern }) => pattern).join(ARROW),
      count,
      evidence: tally.phrase('time'),
      ...(commands.length === 0 && { candidate: NOTHING_TO_WRITE }),
      ...(failures * 2 < count && { procedure }),
    },
    form: areChecks ? 'hook' : 'skill',
    commands,
    tally,
    // One remedy for several steps is worth more than one for each.
    worth: Math.max(0.2, ...commands.map(({ purpose }) => ADVICE[purpose].worth)) * (1 + 0.35 * commands.length),
  };
}
