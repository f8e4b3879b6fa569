import type { SurveyOptions } from '../../src/session/options.ts';
import { App } from '../../src/wizard/app.tsx';
import { createWizard, type Ending } from '../../src/wizard/store.ts';
import { createShell } from '../../src/wizard/widgets/shell.ts';
import { drawn } from './drawn.tsx';
import { Scene } from './scene.ts';
import { sessionIn } from './session.ts';
import { KILN, type Landmark, walkTo } from './wizard-steps.ts';

/** Draws the wizard in this process, and walks it to a step. Look-ups and services are off unless the options say. */
export async function wizardAt(step: Landmark, scene = new Scene(KILN), options: SurveyOptions = {}) {
  const session = sessionIn(scene, options);
  const shell = createShell({ columns: 100, rows: 30 });
  const endings: Ending['how'][] = [];
  const nextSteps: unknown[] = [];
  const store = createWizard(session, 'wizard', shell, (ending) => {
    endings.push(ending.how);
    nextSteps.push('nextStep' in ending && ending.nextStep);
  });
  const wizard = {
    ...drawn(<App store={store} />, shell),
    scene,
    store,
    session,
    endings,
    nextSteps,
    decisions: () => store.getState().decisions,
  };
  await walkTo(wizard, step);
  return wizard;
}
