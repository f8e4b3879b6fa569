import type { Plan } from '../session/plan.ts';
import { App } from './app.tsx';
import { createWizard, type Ending, type Mode, type WizardStore } from './store.ts';
import { show, type Terminal } from './terminal/show.tsx';

export async function runWizard(terminal: Terminal, plan: Plan, mode: Mode): Promise<Ending> {
  let store: WizardStore | undefined;
  try {
    const ending = await show<Ending>(terminal, plan.system.env, (shell, finish) => {
      store = createWizard(plan, mode, shell, finish);
      return <App store={store} />;
    });
    return ending === 'interrupted' ? { how: ending } : ending;
  } finally {
    store?.getState().stop();
  }
}
