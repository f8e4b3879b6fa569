import { createContext, useContext } from 'react';
import { createStore, type StoreApi, useStore } from 'zustand';
import type { LaunchPreview, NextStep } from '../hand-over/launch/preview.ts';
import { type ReturnVisit, returnVisit } from '../hand-over/return-visit.ts';
import type { WaitingCopy } from '../hand-over/waiting-copies.ts';
import { type WrittenWorkspace, writeWorkspace } from '../hand-over/write.ts';
import type { Assessed, Consent, Session, SessionState } from '../session/session.ts';
import { PHASES, type Phase } from '../survey/survey.ts';
import { UserError } from '../system/errors.ts';
import { sinceLine } from './screens/since.ts';
import { FIRST_VIEW, type View } from './view.ts';
import type { Line } from './widgets/line.ts';
import { GO_BACK, type Shell } from './widgets/shell.ts';

export const STEPS = ['Scan', 'Add', 'Exclude', 'Gaps', 'Dispatch', 'Hand over'] as const;
export type Step = (typeof STEPS)[number];
/** The whole wizard, or the gap review alone. */
export type Mode = 'wizard' | 'gaps';
export type Ending =
  | { how: 'written'; written: WrittenWorkspace; nextStep?: NextStep | 'interrupted' }
  | { how: 'saved' | 'left' | 'interrupted' };
type Finish = 'written' | 'saved' | 'left';

/** What the screens need: the session's latest state, and where the user is. */
export interface WizardState extends SessionState {
  session: Session;
  mode: Mode;
  step: Step;
  clocks: Partial<Record<Phase, { started: number; ended?: number }>>;
  view: View;
  /** Once the first scan has ended, if there is an earlier inventory. */
  visit?: ReturnVisit;
  hasConsented: boolean;
  isFinishing: boolean;
  /** Once the inventory is on disk. */
  result: { written: WrittenWorkspace; launches: LaunchPreview; waiting: WaitingCopy[] } | undefined;
  start(): void;
  consent(consent: Consent): void;
  skip(): void;
  goTo(step: Step): void;
  look(change: Partial<View>): void;
  finish(how: Finish): void;
  cancelFinish(): void;
  handOver(nextStep?: NextStep): void;
}

export type WizardStore = StoreApi<WizardState>;

export function createWizard(session: Session, mode: Mode, shell: Shell, end: (ending: Ending) => void): WizardStore {
  // The user's last word: quitting overrules a write that is still waiting for a phase.
  let wanted: Finish | undefined;

  async function finish(how: Finish): Promise<void> {
    if (how === 'saved') await session.saveDecisions();
    if (how !== 'written') end({ how });
    else if ((await session.settled()) && wanted === how) {
      const { previewLaunches } = await import('../hand-over/launch/preview.ts');
      const { waitingCopies } = await import('../hand-over/waiting-copies.ts');
      const written = await writeWorkspace(session);
      const launches = await previewLaunches(session.plan, written);
      const result = { written, launches, waiting: waitingCopies(session.plan) };
      store.setState({ result, step: 'Hand over', isFinishing: false });
    }
  }

  const store = createStore<WizardState>((set, get) => ({
    ...session.state,
    session,
    mode,
    step: 'Scan',
    clocks: {},
    view: FIRST_VIEW,
    hasConsented: false,
    isFinishing: false,
    result: undefined,
    start: () =>
      void session.open().then(() => {
        if (mode === 'wizard') return;
        get().consent({ web: session.plan.web ?? false, usage: session.plan.readsUsage });
        set({ step: 'Gaps' });
      }),
    consent: (consent) => {
      set({ hasConsented: true });
      session.consent(consent).catch((error: unknown) => {
        if (!(error instanceof UserError)) throw error;
        shell.getState().tell(error.withFlags);
      });
    },
    skip: () => {
      const { survey, view, step } = get();
      const running = PHASES.filter((phase) => survey.phases[phase] === 'running');
      const phase = running.find((candidate) => step === 'Scan' && candidate === view.scanPane) ?? running[0];
      if (phase) session.skip(phase);
    },
    goTo: (step) => set({ step }),
    look: (change) => set({ view: { ...get().view, ...change } }),
    finish: (how) => {
      if (get().isFinishing && how === 'written') return;
      set({ isFinishing: true });
      wanted = how;
      finish(how).catch((error: unknown) => {
        if (error instanceof DOMException) return;
        if (!(error instanceof UserError)) throw error;
        // The answers are still here, so the user can mend the cause and try again.
        set({ isFinishing: false });
        const choices = [{ label: 'Try again', run: () => get().finish(how) }, GO_BACK];
        shell.getState().choose('Nothing was written', choices, error.withFlags);
      });
    },
    handOver: (nextStep) => {
      const { result } = get();
      if (result) end({ how: 'written', written: result.written, nextStep });
    },
    cancelFinish: () => {
      wanted = undefined;
      set({ isFinishing: false });
    },
  }));

  session.subscribe((fresh) =>
    store.setState(({ survey, clocks }) => {
      const ticked = { ...clocks };
      for (const phase of PHASES) {
        const [was, is] = [survey.phases[phase] === 'running', fresh.survey.phases[phase] === 'running'];
        if (is !== was)
          ticked[phase] = is ? { started: Date.now() } : { started: clocks[phase]?.started ?? 0, ended: Date.now() };
      }
      return { ...fresh, clocks: ticked };
    }),
  );
  // Exclude previews its marks by subtraction. Elsewhere the scan follows the decisions, in the background.
  store.subscribe(({ step, decisions }, before) => {
    if (step !== 'Exclude' && (before.step === 'Exclude' || decisions !== before.decisions)) void session.catchUp();
  });
  // In the same turn as the end of the first scan, so that no question is drawn before it.
  const stopWaiting = store.subscribe(({ survey }) => {
    if (['waiting', 'running'].includes(survey.phases.filesystem)) return;
    stopWaiting();
    const visit = mode === 'wizard' ? returnVisit(session) : undefined;
    if (!visit) return;
    const banner = (width: number): Line => sinceLine(visit, width);
    store.subscribe(({ step }) => shell.setState({ banner: step === 'Scan' || step === 'Add' ? banner : undefined }));
    store.setState({ visit });
  });
  return store;
}

export const WizardContext = createContext<WizardStore | undefined>(undefined);

export type Wizard = WizardState & Assessed & Pick<Session, 'plan' | 'decide'>;

export function useWizard(): Wizard {
  const store = useContext(WizardContext);
  if (!store) throw new Error('a screen was drawn outside the wizard');
  const state = useStore(store);
  const { plan, decide, assessed } = state.session;
  return { ...state, ...assessed, plan, decide };
}
