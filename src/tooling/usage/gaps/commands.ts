import { grouped } from '../../../text/wording.ts';
import type { Action } from '../shell/actions.ts';
import type { Purpose } from '../shell/programs.ts';
import { BoundedCounts, type CallTime, Forms, Occurrences, type UnrankedGap } from './counts.ts';
import type { ExistingAutomation } from './existing-automation.ts';
import { ADVICE, CHECKS } from './purposes.ts';
import type { CommandPattern } from './usage-gap.ts';

const LEAST_RUNS = 5;
const MOST_PATTERNS = 4000;

/** How a shell call came about and ended. */
interface Run extends CallTime {
  hasFailed: boolean;
  followsEdit: boolean;
  isAtRoot: boolean;
}

class CommandTally extends Occurrences {
  purpose: Purpose = 'other';
  failures = 0;
  afterEdits = 0;
  isProgram = false;
  isUnlisted = false;
  worksAtTop = false;
  readonly worked = new Forms();
  lastLine = '';
}

/** Shell commands that are run again and again. */
export class RepeatedCommands {
  private readonly tallies = new BoundedCounts(MOST_PATTERNS, () => new CommandTally());

  see(action: Action, run: Run): void {
    const tally = this.tallies.of(action.pattern);
    tally.add(run);
    tally.purpose = action.purpose;
    tally.lastLine = action.line;
    if (run.hasFailed) tally.failures++;
    else tally.worked.of(action.line).add(run);
    if (run.followsEdit) tally.afterEdits++;
    tally.isProgram ||= !action.isUnlisted || !run.hasFailed;
    tally.isUnlisted = action.isUnlisted;
    tally.worksAtTop ||= action.isWhole && run.isAtRoot && !run.hasFailed;
  }

  /** With all that its runs have shown of it. */
  readonly known = ({ pattern, purpose, line }: CommandPattern): CommandPattern => {
    const tally = this.tallies.rows.get(pattern);
    return {
      pattern,
      purpose,
      line: line ?? tally?.worked.usual ?? tally?.lastLine,
      isUnlisted: tally?.isUnlisted,
      worksAtTop: tally?.worksAtTop,
    };
  };

  findings(coverage: ExistingAutomation): UnrankedGap[] {
    return [...this.tallies.rows]
      .filter(([, { count, isProgram, purpose }]) => count >= LEAST_RUNS && isProgram && ADVICE[purpose].worth > 0)
      .filter(([pattern, { purpose }]) => !coverage.covers({ pattern, purpose }))
      .map(([pattern, tally]) => findingOf(pattern, tally));
  }
}

function findingOf(pattern: string, tally: CommandTally): UnrankedGap {
  const { purpose, count, afterEdits, failures } = tally;
  const { worth, does, fits = 'skill' } = ADVICE[purpose];
  const edits = CHECKS.has(purpose) && afterEdits > 0 ? `, ${grouped(afterEdits)} of them right after an edit` : '';
  const commands = [{ pattern, purpose }];
  return {
    gap: {
      kind: 'bash-command',
      subject: pattern,
      count,
      evidence: tally.phrase('run') + edits,
      ...(failures * 2 < count && { procedure: { steps: `${does} with ${pattern}`, commands, fits } }),
    },
    // Which tests to run takes judgement. The other checks take none.
    form: CHECKS.has(purpose) && purpose !== 'test' ? 'hook' : 'skill',
    commands,
    tally,
    worth,
  };
}
