import type { ReactNode } from 'react';
import type { SourceType } from '../../decisions/decisions.ts';
import { answerGap, chooseRow, exclude, lift } from '../../decisions/edits.ts';
import { exclusionsFor } from '../../decisions/items.ts';
import type { AnsweredGap } from '../../inventory/assess.ts';
import { belongsInInventory } from '../../inventory/gaps/gap.ts';
import { UserError } from '../../system/errors.ts';
import { present } from '../../text/lists.ts';
import { counted } from '../../text/wording.ts';
import { useWizard, type Wizard } from '../store.ts';
import { reportChoice, syncChoice, usageChoices } from '../tooling/choices.ts';
import { useGapReview } from '../widgets/gap-review.tsx';
import { doubt } from '../widgets/line.ts';
import { type Choice, GO_BACK, type ShellState, useShell } from '../widgets/shell.ts';
import { askForPath } from './additions.ts';
import { disclosure } from './scan/consent.ts';
import { StepFrame } from './step.tsx';

function askForNewName({ plan, survey, decide }: Wizard, shell: ShellState): void {
  shell.ask({
    title: 'What is it called now?',
    hint: 'A path or a glob, relative to the target.',
    takesLines: true,
    onSubmit: (typed) => {
      const exclusions = exclusionsFor(plan.system, survey.target, typed);
      decide((decisions) => exclude(decisions, ...exclusions));
      shell.tell(`Marked ${typed.trim()} off-limits`);
    },
  });
}

function createDerived({ session }: Wizard, shell: ShellState): void {
  session.makeDerived(shell.tell).then(
    ({ made, skipped }) =>
      shell.tell(
        made.length > 0
          ? `Made from ${counted(made.length, 'file')}, in the workspace's derived/`
          : `Nothing was made: ${skipped.at(-1)?.reason}`,
      ),
    (error: unknown) => {
      if (error instanceof UserError) shell.choose('Nothing was made', [GO_BACK], error.withFlags);
      else if (!(error instanceof DOMException)) throw error;
    },
  );
}

function switchOffer({ assessment, decide }: Wizard, type: SourceType): Choice | false {
  const rows = assessment.rows.filter(({ row, state }) => row.sourceType === type && state !== 'excluded');
  const isOn = rows.some(({ state }) => state === 'on');
  const change = { enabled: isOn ? false : undefined };
  return (
    rows.length > 0 && {
      label: `Switch ${isOn ? 'off' : 'on'} its ${counted(rows.length, 'dispatch row')}`,
      run: () => decide((decisions) => rows.reduce((edited, { row }) => chooseRow(edited, row.id, change), decisions)),
    }
  );
}

function remediesFor(wizard: Wizard, shell: ShellState, gap: AnsweredGap): Choice[] {
  const { id, closedBy, canLookUp, canSync, row, exposed, gone, hampers, recheck, answer } = gap;
  const { decide, reviews, session } = wizard;
  const usage = reviews.find((review) => review.usage)?.usage;
  const sync = reviews.find((review) => review.sync)?.sync;
  const checkAgain = (): void => {
    if (recheck === 'files') session.rescan();
    else if (recheck === 'services') session.recheckServices();
    else session.rereadAgentTooling();
    shell.tell('Checking again. The gap leaves the list if it is mended.');
  };
  const sends = canLookUp && disclosure(wizard);
  const confirmLookUp = (): void =>
    shell.choose(
      'Look it up now?',
      [{ label: 'Send it', run: wizard.session.lookUp }, GO_BACK],
      `This sends ${sends}.`,
    );
  const isDispatched = answer === 'dispatched';
  return present<Choice>([
    exposed && { label: 'Mark them off-limits', run: () => decide((decisions) => exclude(decisions, ...exposed)) },
    gone && { label: 'Mark the new name', run: () => askForNewName(wizard, shell) },
    gone && { label: 'It is gone: keep the exclusion', run: () => session.confirmGone(gone.map(({ item }) => item)) },
    gone && {
      label: `Lift ${counted(gone.length, 'old exclusion')}`,
      run: () => decide((decisions) => gone.reduce(lift, decisions)),
    },
    gap.canDerive && { label: 'Create it now', run: () => createDerived(wizard, shell) },
    recheck && { label: 'Check again', run: checkAgain },
    canSync && sync && syncChoice(wizard, shell, sync),
    sends && { label: 'Look it up now', run: confirmLookUp },
    closedBy && {
      label: closedBy === 'source' ? 'Add a folder' : 'Add a path or URL',
      run: () => askForPath(wizard, shell, closedBy === 'source' ? undefined : closedBy),
    },
    row && {
      label: isDispatched ? 'Do not dispatch' : 'Dispatch anyway',
      run: () => decide((decisions) => answerGap(decisions, id, isDispatched ? undefined : 'dispatched')),
    },
    ...(usage
      ? usageChoices(
          {
            system: wizard.plan.system,
            shell,
            analysis: usage,
            gaps: wizard.assessment.gaps,
            onApplied: () => session.rereadUsage(),
          },
          gap,
        )
      : []),
    hampers && switchOffer(wizard, hampers),
    !belongsInInventory(gap) && usage && reportChoice(shell, usage),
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
  const note = wizard.isReadingUsage ? [' ', doubt('Still reading the usage history.')] : undefined;
  return (
    <StepFrame note={note} actions={{ ...alone, ...actions }}>
      {panes}
    </StepFrame>
  );
}
