import type { AnsweredGap } from '../../inventory/assess.ts';
import { UserError } from '../../system/errors.ts';
import type { System } from '../../system/system.ts';
import { present, sum } from '../../text/lists.ts';
import { counted } from '../../text/wording.ts';
import { applySync } from '../../tooling/sync/apply.ts';
import type { SyncStatus } from '../../tooling/sync/status.ts';
import type { UsageAnalysis } from '../../tooling/usage/analysis.ts';
import { applyChange, planChange } from '../../tooling/usage/change.ts';
import { savingOf, usageMarkdown } from '../../tooling/usage/report.ts';
import type { Wizard } from '../store.ts';
import { type Line, type Tone, wrapped } from '../widgets/line.ts';
import { markdownLines } from '../widgets/markdown-lines.ts';
import { type Choice, GO_BACK, type ShellState } from '../widgets/shell.ts';

const DIFF_TONES: Record<string, Tone> = { '+': 'good', '-': 'bad', '@': 'faint' };

interface Change {
  /** The files. */
  subject: string;
  diff: string[];
  note: string;
  /** The command that made it, which takes `--undo`. */
  command: string;
  apply(): Promise<void>;
}

function explain(shell: ShellState, title: string, error: unknown): void {
  if (!(error instanceof UserError)) throw error;
  shell.choose(title, [GO_BACK], error.message);
}

/** The diff comes first, and Enter there brings the question. */
function offer(shell: ShellState, { subject, diff, note, command, apply }: Change): void {
  const agree = (): void =>
    void apply().then(
      () => shell.tell(`Changed ${subject}. ${command} --undo takes that back.`),
      (error: unknown) => explain(shell, `${subject} was not changed`, error),
    );
  const choices = [
    { label: 'No, leave it', run: () => {} },
    { label: 'Yes, apply it', run: agree },
  ];
  shell.read({
    title: `Change to ${subject}`,
    linesFor: (width) => diff.flatMap((line) => wrapped(line, width, DIFF_TONES[line.charAt(0)], 2)),
    next: { label: 'apply…', run: () => shell.choose(`Apply that to ${subject} now?`, choices, note || undefined) },
  });
}

export function syncChoice({ plan, session }: Wizard, shell: ShellState, status: SyncStatus): Choice {
  const { path: subject, diff, cautions } = status;
  const apply = (): Promise<void> => applySync(plan.system, status).finally(() => session.rereadAgentTooling());
  return {
    label: 'See the diff, then apply it',
    run: () => offer(shell, { subject, diff, note: cautions.join(' '), command: 'discover sync', apply }),
  };
}

export function reportChoice(shell: ShellState, analysis: UsageAnalysis): Choice {
  const linesFor = (width: number): Line[] => markdownLines(usageMarkdown(analysis), width);
  return { label: 'Read the whole report', run: () => shell.read({ title: 'Discovery Analysis', linesFor }) };
}

interface UsageReview {
  system: System;
  shell: ShellState;
  analysis: UsageAnalysis;
  /** Those on the screen. */
  gaps: AnsweredGap[];
  onApplied(ids: string[]): void;
}

/** The responses that carry out a suggestion from the usage history. */
export function usageChoices({ system, shell, analysis, gaps, onApplied }: UsageReview, { id }: AnsweredGap): Choice[] {
  const applying = (label: string, ids: string[]): Choice => ({
    label,
    run: async () => {
      try {
        const change = await planChange(system, analysis, ids);
        const subject = change.files.map(({ path }) => path).join(', ');
        const apply = (): Promise<void> => applyChange(system, change).then(() => onApplied(change.settled));
        offer(shell, { subject, diff: change.diff, note: savingOf(change), command: 'discover usage', apply });
      } catch (error) {
        explain(shell, 'Nothing was changed', error);
      }
    },
  });
  const remedy = analysis.gaps.find((gap) => gap.id === id)?.remedy;
  if (remedy) return [applying(`Add the ${remedy.form}…`, [id])];
  const answers = new Map(gaps.map((gap) => [gap.id, gap.answer]));
  const open = analysis.bloat.filter((it) => it.edit && answers.has(it.id) && answers.get(it.id) !== 'dismissed');
  if (!open.some((it) => it.id === id)) return [];
  const marked = open.filter((it) => answers.get(it.id) === 'kept');
  const many = marked.length > 0 ? marked : open;
  const saving = counted(
    sum(many, ({ tokens }) => tokens),
    'token',
  );
  return present([
    applying('Switch it off…', [id]),
    many.some((it) => it.id !== id) &&
      applying(
        `Switch off ${many === marked ? `the ${many.length} marked` : `all ${many.length}`}, saving ${saving}…`,
        many.map((it) => it.id),
      ),
  ]);
}
