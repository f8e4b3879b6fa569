import type { Plan } from '../reports/plan.ts';
import { App } from './app.tsx';
import { createWizard, type Ending, type Mode } from './store.ts';
import { show, type Terminal } from './terminal/show.tsx';

export async function runWizard(terminal: Terminal, plan: Plan, mode: Mode): Promise<Ending> {
  try {
    const ending = await show<Ending>(terminal, plan.system.env, (shell, finish) => (
      <App store={createWizard(plan, mode, shell, finish)} />
    ));
    return ending === 'interrupted' ? { how: ending } : ending;
  } finally {
    plan.surveyor.stop();
  }
}
