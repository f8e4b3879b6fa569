import type { ReactNode } from 'react';
import { answerGap, exclude } from '../../decisions/edits.ts';
import type { AnsweredGap } from '../../inventory/assess.ts';
import { present } from '../../text/lists.ts';
import { syncOffer } from '../agents/sync-offer.ts';
import { useWizard, type Wizard } from '../store.ts';
import { useGapReview } from '../widgets/gap-review.tsx';
import { doubt } from '../widgets/line.ts';
import { type Choice, type ShellState, useShell } from '../widgets/shell.ts';
import { askForPath } from './additions.ts';
import { disclosure } from './scan/consent.ts';
import { StepFrame } from './step.tsx';

function remediesFor(
  wizard: Wizard,
  shell: ShellState,
  { id, closedBy, canLookUp, canSync, row, exposed, answer }: AnsweredGap,
): Choice[] {
  const { decide, survey } = wizard;
  const sends = canLookUp && disclosure(wizard);
  const confirmLookUp = (): void =>
    shell.choose(
      'Look it up now?',
      [
        { label: 'Send it', run: wizard.session.lookUp },
        { label: 'Go back', run: () => {} },
      ],
      `This sends ${sends}.`,
    );
  const isDispatched = answer === 'dispatched';
  return present<Choice>([
    exposed && { label: 'Mark them off-limits', run: () => decide((decisions) => exclude(decisions, ...exposed)) },
    canSync && survey.agentTooling?.sync && syncOffer(wizard, shell, survey.agentTooling.sync),
    sends && { label: 'Look it up now', run: confirmLookUp },
    closedBy && {
      label: closedBy === 'source' ? 'Add a folder' : 'Add a path or URL',
      run: () => askForPath(wizard, shell, closedBy === 'source' ? undefined : closedBy),
    },
    row && {
      label: isDispatched ? 'Do not dispatch' : 'Dispatch anyway',
      run: () => decide((decisions) => answerGap(decisions, id, isDispatched ? undefined : 'dispatched')),
    },
  ]);
}

export function GapsScreen(): ReactNode {
  const wizard = useWizard();
  const shell = useShell();
  const { panes, actions } = useGapReview({
    gaps: wizard.assessment.gaps,
    view: wizard.view.gaps,
    look: (gaps) => wizard.look({ gaps }),
    answer: ({ id }, answer) => wizard.decide((decisions) => answerGap(decisions, id, answer)),
    remedies: (gap) => remediesFor(wizard, shell, gap),
  });
  const alone = wizard.mode === 'gaps' && { accept: { label: 'save', run: () => wizard.finish('saved') } };
  const note = wizard.survey.isReadingUsage ? [' ', doubt('Still reading the usage history.')] : undefined;
  return (
    <StepFrame note={note} actions={{ ...alone, ...actions }}>
      {panes}
    </StepFrame>
  );
}
