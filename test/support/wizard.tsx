import { setImmediate as nextTurn } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { render } from 'ink-testing-library';
import { expect, onTestFinished } from 'vitest';
import { makePlan } from '../../src/cli/plan.ts';
import type { SurveyFlags } from '../../src/cli/survey-flags.ts';
import { App } from '../../src/wizard/app.tsx';
import { createWizard, type Ending } from '../../src/wizard/store.ts';
import { createShell, ShellContext } from '../../src/wizard/widgets/shell.ts';
import { Scene } from './scene.ts';
import { KILN, type Landmark, walkTo } from './wizard-steps.ts';

/** Draws the wizard in this process, and walks it to a step. Look-ups and services are off unless the flags say. */
export async function wizardAt(step: Landmark, scene = new Scene(KILN), flags: Partial<SurveyFlags> = {}) {
  const context = { system: scene.system, cwd: scene.project, stdout() {}, stderr() {} };
  const plan = makePlan(context, '.', { workspace: scene.workspace, web: false, services: false, items: [], ...flags });
  const shell = createShell({ columns: 100, rows: 30 });
  const endings: Ending['how'][] = [];
  const store = createWizard(plan, 'wizard', shell, ({ how }) => endings.push(how));
  const ink = render(
    <ShellContext value={shell}>
      <App store={store} />
    </ShellContext>,
  );
  onTestFinished(() => {
    store.getState().stop();
    ink.unmount();
  });
  // React subscribes to input a few turns of the event loop after it has drawn.
  const settle = async () => {
    for (let turn = 0; turn < 6; turn++) await nextTurn();
  };
  const screen = () => stripVTControlCharacters(ink.lastFrame() ?? '');
  const wizard = {
    scene,
    store,
    endings,
    screen,
    decisions: () => store.getState().decisions,
    resize: (columns: number, rows: number) => shell.setState({ size: { columns, rows } }),
    sees: (text: string | RegExp) => expect.poll(screen).toMatch(text),
    lacks: (text: string | RegExp) => expect.poll(screen).not.toMatch(text),
    async press(...keys: string[]) {
      for (const key of keys) {
        await settle();
        ink.stdin.write(key);
      }
      await settle();
    },
    /** Moves down a menu to a choice, and selects it. */
    async choose(label: string) {
      await wizard.sees(label);
      for (let moves = 0; moves < 10 && !screen().includes(`❯ ${label}`); moves++) await wizard.press('j');
      await wizard.sees(`❯ ${label}`);
      await wizard.press('\r');
    },
  };
  await walkTo(wizard, step);
  return wizard;
}
