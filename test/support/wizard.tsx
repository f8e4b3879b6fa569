import { onTestFinished } from 'vitest';
import { makePlan } from '../../src/cli/plan.ts';
import type { SurveyFlags } from '../../src/cli/survey-flags.ts';
import { App } from '../../src/wizard/app.tsx';
import { createWizard, type Ending } from '../../src/wizard/store.ts';
import { createShell } from '../../src/wizard/widgets/shell.ts';
import { drawn } from './drawn.tsx';
import { Scene } from './scene.ts';
import { KILN, type Landmark, walkTo } from './wizard-steps.ts';

/** Draws the wizard in this process, and walks it to a step. Look-ups and services are off unless the flags say. */
export async function wizardAt(step: Landmark, scene = new Scene(KILN), flags: Partial<SurveyFlags> = {}) {
  const context = { system: scene.system, cwd: scene.project, stdout() {}, stderr() {} };
  const plan = makePlan(context, '.', { workspace: scene.workspace, web: false, services: false, items: [], ...flags });
  const shell = createShell({ columns: 100, rows: 30 });
  const endings: Ending['how'][] = [];
  const store = createWizard(plan, 'wizard', shell, ({ how }) => endings.push(how));
  onTestFinished(() => store.getState().stop());
  const wizard = {
    ...drawn(<App store={store} />, shell),
    scene,
    store,
    endings,
    decisions: () => store.getState().decisions,
  };
  await walkTo(wizard, step);
  return wizard;
}
