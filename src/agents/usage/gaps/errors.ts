import { grouped } from '../../../text/wording.ts';
import { TOOL_NAME } from '../../adapters/claude-code/tool-names.ts';
import type { Action } from '../shell/actions.ts';
import type { Coverage } from './coverage.ts';
import {
  CAUSES,
  type ErrorKind,
  FAILED_CHECKS,
  failuresOf,
  NEEDS_APPROVAL,
  NO_FAULT,
  WEAKER_CAUSES,
} from './error-kinds.ts';
import { CHECKS, habitOf } from './purposes.ts';
import { type Finding, type Moment, Tallies, Tally } from './tally.ts';

const LEAST_ERRORS = 3;
const MOST_KINDS = 500;
const MOST_CULPRITS = 32;

interface Failure extends Moment {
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

class ErrorTally extends Tally {
  kind: ErrorKind = failuresOf('');
  afterEdits = 0;
  readonly culprits = new Tallies<Culprit>(MOST_CULPRITS, () => ({ count: 0 }));
}

/** Errors of one kind that keep coming back. */
export class RecurringErrors {
  private readonly tallies = new Tallies(MOST_KINDS, () => new ErrorTally());

  see(failure: Failure): void {
    const { tool, error, actions, followsEdit } = failure;
    if (NO_FAULT.test(error)) return;
    // A chain reports the status of its last command, so that is the likeliest cause.
    const listed = actions?.filter(({ isUnlisted, purpose }) => !isUnlisted || CHECKS.has(purpose));
    const action = listed?.findLast(({ purpose }) => CHECKS.has(purpose)) ?? listed?.at(-1);
    const culprit = actions ? action?.pattern : TOOL_NAME.exec(tool)?.[0];
    const kind =
      CAUSES.find(({ wording }) => wording.test(error)) ??
      (action && !/^Command timed out/m.test(error) ? FAILED_CHECKS[action.purpose] : undefined) ??
      WEAKER_CAUSES.find(({ wording }) => wording.test(error)) ??
      (culprit && failuresOf(culprit));
    if (!kind) return;
    const tally = this.tallies.of(kind.subject);
    tally.add(failure);
    tally.kind = kind;
    if (followsEdit) tally.afterEdits++;
    if (!culprit) return;
    const row = tally.culprits.of(culprit);
    row.count++;
    if (action && !row.action?.isWhole) row.action = action;
  }

  findings(coverage: Coverage): Finding[] {
    return [...this.tallies.rows.values()]
      .filter(({ count }) => count >= LEAST_ERRORS)
      .flatMap((tally) => findingOf(tally, coverage) ?? []);
  }
}

function findingOf(tally: ErrorTally, coverage: Coverage): Finding | undefined {
  const { kind, count, afterEdits } = tally;
  const [name, { action, count: share = 0 } = {} as Partial<Culprit>] =
    [...tally.culprits.rows].sort(([, a], [, b]) => b.count - a.count)[0] ?? [];
  const isCheck = Object.values(FAILED_CHECKS).some(({ subject }) => subject === kind.subject);
  if (isCheck && action && coverage.hookRuns(action)) return undefined;
  const culprit = share * 2 >= count || isCheck ? name : undefined;
  const source = culprit ? `, ${share === count ? 'all' : grouped(share)} from ${culprit}` : '';
  const edits = isCheck && afterEdits > 0 ? `, ${grouped(afterEdits)} right after an edit` : '';
  const unnamed = isCheck ? 'the build' : 'the calls concerned';
  const isSafeToAllow = kind === NEEDS_APPROVAL && culprit && action?.isWhole && CHECKS.has(action.purpose);
  return {
    gap: {
      kind: 'error-pattern',
      subject: kind.subject,
      count,
      evidence: tally.phrase('error') + source + edits,
      candidate: kind.candidate.replace('%', culprit ? `\`${culprit}\`` : unnamed),
      ...(isSafeToAllow && { snippet: JSON.stringify({ permissions: { allow: [`Bash(${culprit})`] } }) }),
    },
    tally,
    worth: kind.worth,
    habits: isCheck && action ? [habitOf(action.purpose, action.pattern)] : [],
  };
}
