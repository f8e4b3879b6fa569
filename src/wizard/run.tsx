import type { Plan } from '../session/plan.ts';
import { Session } from '../session/session.ts';
import { App } from './app.tsx';
import { createWizard, type Ending, type Mode } from './store.ts';
import { show, type Terminal } from './terminal/show.tsx';

export async function runWizard(terminal: Terminal, plan: Plan, mode: Mode): Promise<Ending> {
  const session = new Session(plan);
  try {
    const ending = await show<Ending>(terminal, plan.system.env, (shell, finish) => (
      <App store={createWizard(session, mode, shell, finish)} />
    ));
    return ending === 'interrupted' ? { how: ending } : ending;
  } finally {
    session.stop();
  }
}
