import type { ReactNode } from 'react';
import { isBusy, PHASES, type Phase } from '../../survey/survey.ts';
import type { Actions } from '../keys.ts';
import { STEPS, useWizard, type Wizard } from '../store.ts';
import { Frame } from '../widgets/frame.tsx';
import { accent, doubt, faint, type Line, STRETCH, strong } from '../widgets/line.ts';
import { GO_BACK, type ShellState, useShell } from '../widgets/shell.ts';

export const PHASE_NAMES: Record<Phase, string> = {
  filesystem: 'Filesystem',
  web: 'Web',
  services: 'Services',
  derived: 'Derived',
};

function offerToQuit(wizard: Wizard, { choose }: ShellState): void {
  const leave = (): void => wizard.finish('left');
  const save = { label: 'Save my decisions and quit', run: () => wizard.finish('saved') };
  if (wizard.session.hasUnsavedDecisions)
    choose('Save your decisions for the next run?', [save, { label: 'Quit without saving', run: leave }, GO_BACK]);
  else choose('Quit? There are no new decisions to save', [{ label: 'Quit', run: leave }, GO_BACK]);
}

interface StepProps {
  actions: Actions;
  note?: Line;
  children: ReactNode;
}

/** One step of the wizard, with the keys that all steps share. A screen's own actions win. */
export function StepFrame({ actions, note, children }: StepProps): ReactNode {
  const wizard = useWizard();
  const shell = useShell();
  const { step, mode, survey, canUndo, isFinishing } = wizard;
  const steps = mode === 'wizard' ? STEPS : [step];
  const [previous, next] = [steps[steps.indexOf(step) - 1], steps[steps.indexOf(step) + 1]];
  const { name: product } = wizard.inventory.target;
  const hasRoom = ` discover  ${product}  [${steps.join(' › ')}] `.length <= shell.size.columns;
  const trail: Line = hasRoom
    ? steps.flatMap(
        (name, place): Line => [place > 0 && faint(' › '), name === step ? accent(`[${name}]`) : faint(name)],
      )
    : [accent(`[${step}]`), faint(` ${steps.indexOf(step) + 1} of ${steps.length}`), next && faint(` › ${next}`)];
  const running = PHASES.filter((phase) => survey.phases[phase] === 'running').map((phase) => PHASE_NAMES[phase]);
  const waiting = `${isFinishing ? 'Waiting to write' : 'Still running'}: ${running.join(', ')}. Press s to skip.`;
  const shared: Actions = {
    accept: next && { label: 'continue', run: () => wizard.goTo(next) },
    back: previous && { label: 'back', run: () => wizard.goTo(previous) },
    skip: isBusy(survey) && { label: 'skip phase', run: wizard.skip },
    quit: { label: 'quit', run: () => offerToQuit(wizard, shell) },
  };
  const undo = canUndo && { label: 'undo', run: wizard.session.undo };
  return (
    <Frame
      header={[strong(' discover  '), product, STRETCH, ...trail, ' ']}
      actions={
        isFinishing
          ? { skip: shared.skip, back: { label: 'do not write yet', run: wizard.cancelFinish }, quit: shared.quit }
          : { ...shared, undo, ...actions }
      }
      note={step !== 'Scan' && running.length > 0 ? [' ', doubt(waiting)] : note}
    >
      {children}
    </Frame>
  );
}
