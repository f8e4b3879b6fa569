import { applySync } from '../../agents/sync/apply.ts';
import type { SyncStatus } from '../../agents/sync/status.ts';
import { UserError } from '../../system/errors.ts';
import type { Wizard } from '../store.ts';
import { type Tone, wrapped } from '../widgets/line.ts';
import type { Choice, ShellState } from '../widgets/shell.ts';

const DIFF_TONES: Record<string, Tone> = { '+': 'good', '-': 'bad', '@': 'faint' };

/** The diff comes first, and Enter there brings the question. */
export function syncOffer({ plan, session }: Wizard, shell: ShellState, status: SyncStatus): Choice {
  const apply = async (): Promise<void> => {
    try {
      await applySync(plan.system, status);
      shell.tell(`Changed ${status.path}. discover sync --undo takes that back.`);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      shell.choose(`${status.path} was not changed`, [{ label: 'Go back', run: () => {} }], error.message);
    }
    session.rereadAgentTooling();
  };
  const ask = (): void =>
    shell.choose(
      `Apply that to ${status.path} now?`,
      [
        { label: 'No, leave it', run: () => {} },
        { label: 'Yes, apply it', run: () => void apply() },
      ],
      status.cautions.join(' ') || undefined,
    );
  return {
    label: 'See the diff, then apply it',
    run: () =>
      shell.read({
        title: `Change to ${status.path}`,
        linesFor: (width) => status.diff.flatMap((line) => wrapped(line, width, DIFF_TONES[line.charAt(0)], 2)),
        next: { label: 'apply…', run: ask },
      }),
  };
}
