import { TOOL_NAME, wasRefused } from '../../../agents/tool-names.ts';
import { grouped } from '../../../text/wording.ts';
import type { Action } from '../shell/actions.ts';
import { BoundedCounts, type CallTime, Occurrences, type UnrankedGap } from './counts.ts';
import { CAUSES, type ErrorKind, FAILED_CHECKS, NO_FAULT, WEAKER_CAUSES } from './error-kinds.ts';
import type { ExistingAutomation } from './existing-automation.ts';
import { CHECKS } from './purposes.ts';

const LEAST_ERRORS = 3;
const MOST_KINDS = 500;
const MOST_CULPRITS = 32;

interface Failure extends CallTime {
  tool: string;
  error: string;
  /** Of a shell call. */
  actions: Action[] | undefined;
  followsEdit: boolean;
}

interface Culprit {
  count: number;
  action?: Action;
}

class ErrorTally extends Occurrences {
  kind: ErrorKind = { subject: '', worth: 0 };
  afterEdits = 0;
  readonly culprits = new BoundedCounts<Culprit>(MOST_CULPRITS, () => ({ count: 0 }));
}

/** Errors of one kind that keep coming back. */
export class RecurringErrors {
  private readonly tallies = new BoundedCounts(MOST_KINDS, () => new ErrorTally());

  see(failure: Failure): void {
    const { tool, error, actions, followsEdit } = failure;
    if (NO_FAULT.test(error) || (wasRefused(error) && !/^.{0,40}Permission to use/s.test(error))) return;
    // A chain reports the status of its last command, so that is the likeliest cause.
    const listed = actions?.filter(({ isUnlisted, purpose }) => !isUnlisted || CHECKS.has(purpose));
    const action = listed?.findLast(({ purpose }) => CHECKS.has(purpose)) ?? listed?.at(-1);
    const culprit = actions ? action?.pattern : TOOL_NAME.exec(tool)?.[0];
    const kind =
      CAUSES.find(({ wording }) => wording.test(error)) ??
      (action && !/^Command timed out/m.test(error) ? FAILED_CHECKS[action.purpose] : undefined) ??
      (actions && WEAKER_CAUSES.find(({ wording }) => wording.test(error)));
    if (!kind) return;
    const tally = this.tallies.of(kind.subject);
    tally.add(failure);
    tally.kind = kind;
    if (followsEdit) tally.afterEdits++;
    if (!culprit) return;
    const row = tally.culprits.of(culprit);
    row.count++;
    row.action = action;
  }

  findings(coverage: ExistingAutomation): UnrankedGap[] {
    return [...this.tallies.rows.values()]
      .filter(({ count }) => count >= LEAST_ERRORS)
      .flatMap((tally) => findingOf(tally, coverage) ?? []);
  }
}

function findingOf(tally: ErrorTally, coverage: ExistingAutomation): UnrankedGap | undefined {
  const {
    kind: { subject, worth, orders },
    count,
    afterEdits,
  } = tally;
  const [name, { action, count: share = 0 } = {} as Partial<Culprit>] =
    [...tally.culprits.rows].sort(([, a], [, b]) => b.count - a.count)[0] ?? [];
  const source =
    name && (share * 2 >= count || !orders) ? `, ${share === count ? 'all' : grouped(share)} from ${name}` : '';
  const edits = !orders && afterEdits > 0 ? `, ${grouped(afterEdits)} right after an edit` : '';
  const gap = { kind: 'error-pattern' as const, subject, count, evidence: tally.phrase('error') + source + edits };
  if (!orders) {
    // A build's errors also show in commands that cannot serve as a check.
    const command = action && CHECKS.has(action.purpose) ? action : undefined;
    return command && !coverage.hookRuns(command)
      ? { gap, form: 'hook', commands: [command], tally, worth }
      : undefined;
  }
  if (coverage.speaksOf(`${subject} error`)) return undefined;
  return {
    gap: { ...gap, candidate: orders },
    form: 'skill',
    commands: [],
    tally,
    worth,
  };
}
