import type { Plan } from '../session/plan.ts';
import { Session } from '../session/session.ts';
import { App } from './app.tsx';
import { createWizard, type Ending, type Mode, type WizardStore } from './store.ts';
import { show, type Terminal } from './terminal/show.tsx';

export async function runWizard(terminal: Terminal, plan: Plan, mode: Mode): Promise<Ending> {
  const session = new Session(plan);
  let store: WizardStore | undefined;
  try {
    const ending = await show<Ending>(terminal, plan.system.env, (shell, finish) => {
      store = createWizard(session, mode, shell, finish);
      return <App store={store} />;
    });
    if (ending !== 'interrupted') return ending;
    const written = store?.getState().result?.written;
    return written ? { how: 'written', written, nextStep: ending } : { how: ending };
  } finally {
    session.stop();
  }
}
