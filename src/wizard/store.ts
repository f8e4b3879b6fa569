import { isDeepStrictEqual } from 'node:util';
import { createContext, useContext } from 'react';
import { createStore, type StoreApi, useStore } from 'zustand';
import { shallow } from 'zustand/shallow';
import type { Decisions } from '../decisions/decisions.ts';
import { scopeOf } from '../decisions/scope.ts';
import { type Assessment, assess } from '../inventory/assess.ts';
import { buildInventory } from '../inventory/build.ts';
import type { Inventory } from '../inventory/inventory.ts';
import { withoutWithdrawnLookUps } from '../inventory/visible/withdrawn-look-ups.ts';
import { defaultPorts, type Plan } from '../session/plan.ts';
import type { ScanProgress } from '../survey/files/scan.ts';
import type { Product } from '../survey/product/product.ts';
import { PHASES, type Phase, type Scope, type Survey } from '../survey/survey.ts';
import { UserError } from '../system/errors.ts';
import { type Written, writeInventory } from '../workspace/write-inventory.ts';
import { shareUsageAnswers } from './agents/usage-answers.ts';
import { FIRST_VIEW, type View } from './view.ts';
import type { Shell } from './widgets/shell.ts';

export const STEPS = ['Scan', 'Add', 'Exclude', 'Gaps', 'Dispatch'] as const;
export type Step = (typeof STEPS)[number];

/** The whole wizard, or the gap review alone. */
export type Mode = 'wizard' | 'gaps';
export type Ending = { how: 'written'; written: Written } | { how: 'saved' | 'left' | 'interrupted' };

export interface WizardState {
  plan: Plan;
  mode: Mode;
  step: Step;
  survey: Survey;
  /** Apart from the survey, so that its ten updates a second derive nothing again. */
  progress: ScanProgress | undefined;
  clocks: Partial<Record<Phase, { started: number; ended?: number }>>;
  /** The product as it was when the look-ups began. */
  lookedUp: Product | undefined;
  decisions: Decisions;
  undoStack: Decisions[];
  view: View;
  hasConsented: boolean;
  isFinishing: boolean;
  start(): void;
  consent(web: boolean, ports: number[], readsUsage: boolean): void;
  lookUp(): void;
  refreshTooling(): void;
  skip(): void;
  goTo(step: Step): void;
  look(change: Partial<View>): void;
  decide(edit: (decisions: Decisions) => Decisions): void;
  undo(): void;
  finish(how: 'written' | 'saved' | 'left'): void;
  /** Ends what is running, and drops what was queued behind it, a write included. */
  cancelFinish(): void;
  stop(): void;
}

export type WizardStore = StoreApi<WizardState>;

interface Derived {
  assessment: Assessment;
  inventory: Inventory;
}

let latest: { survey: Survey; derived: Derived } | undefined;

/** The inventory and what it is built from, derived again only when the survey or the decisions have changed. */
function derive({ survey, lookedUp, decisions, plan }: WizardState): Derived {
  if (latest?.survey !== survey || latest.derived.assessment.decisions !== decisions) {
    const whole = assess(survey, decisions, plan.table);
    const allowed = lookedUp ? withoutWithdrawnLookUps(survey, lookedUp, whole.product) : survey;
    const assessment = allowed === survey ? whole : assess(allowed, decisions, plan.table);
    latest = { survey, derived: { assessment, inventory: buildInventory(assessment) } };
  }
  return latest.derived;
}

export function hasUnsavedDecisions({ decisions, plan }: WizardState): boolean {
  return !isDeepStrictEqual(decisions, plan.workspace.decisions);
}

export function createWizard(plan: Plan, mode: Mode, shell: Shell, end: (ending: Ending) => void): WizardStore {
  const { surveyor, workspace } = plan;
  // Scans and service checks run one after another; look-ups run beside them.
  let scanning = Promise.resolve();
  let probing = Promise.resolve();
  let lookingUp = Promise.resolve();
  let approvedPorts: number[] = [];
  let isStopped = false;
  let mayLookUp = false;
  // The user's last word: quitting overrules a write that is still waiting for a phase.
  let wantedEnding: Ending['how'] | undefined;
  const after = (earlier: Promise<void>, work: () => Promise<void> | undefined): Promise<void> =>
    earlier.then(() => (isStopped ? undefined : work()));

  const explain = (error: unknown): void => {
    if (!(error instanceof UserError)) throw error;
    shell.getState().tell(error.message);
  };

  const store = createStore<WizardState>((set, get) => {
    const scope = (): Scope => scopeOf(get().decisions, surveyor.survey.target);

    function setDecisions(decisions: Decisions, undoStack: Decisions[]): void {
      const [earlierName, closedPorts] = [get().decisions.name, scope().ports];
      set({ decisions, undoStack });
      scanning = after(scanning, () => (surveyor.needsScan(scope()) ? surveyor.scanFiles(scope()) : undefined));
      if (decisions.name !== earlierName && mayLookUp) get().lookUp();
      if (closedPorts.some((port) => !scope().ports.includes(port)) && get().survey.services) {
        probing = after(probing, () => surveyor.observeServices(scope(), plan.extraPorts));
        probing = after(probing, () => surveyor.contactServices(scope(), approvedPorts));
      }
    }

    async function finish(how: 'written' | 'saved' | 'left'): Promise<Ending | undefined> {
      if (how !== 'left') await shareUsageAnswers(plan, surveyor.survey, get().decisions);
      if (how === 'saved') await workspace.saveDecisions(get().decisions);
      if (how !== 'written') return { how };
      for (
        let awaited: Promise<void>[] = [];
        !shallow(awaited, [scanning, probing, lookingUp]);
        await Promise.all(awaited)
      ) {
        awaited = [scanning, probing, lookingUp];
      }
      if (isStopped || wantedEnding !== how) return undefined;
      const { survey } = derive(get()).assessment;
      return { how, written: await writeInventory(workspace, survey, get().decisions, plan.table) };
    }

    return {
      plan,
      mode,
      step: 'Scan',
      survey: surveyor.survey,
      progress: undefined,
      clocks: {},
      lookedUp: undefined,
      decisions: plan.decisions,
      undoStack: [],
      view: FIRST_VIEW,
      hasConsented: false,
      isFinishing: false,
      start: () => {
        if (!plan.services) surveyor.skip('services');
        scanning = surveyor.scanFiles(scope());
        probing = after(scanning, () =>
          plan.services ? surveyor.observeServices(scope(), plan.extraPorts) : undefined,
        );
        if (mode === 'wizard') return;
        void probing.then(() => {
          get().consent(plan.web ?? false, defaultPorts(plan, surveyor.survey), plan.readsUsage);
          set({ step: 'Gaps' });
        });
      },
      consent: (web, ports, readsUsage) => {
        approvedPorts = ports;
        set({ hasConsented: true });
        if (web) get().lookUp();
        else surveyor.skip('web');
        probing = after(probing, () => surveyor.contactServices(scope(), ports));
        // Nothing that is written depends on it, so a write does not wait for it.
        if (readsUsage) after(scanning, () => surveyor.readUsage(scope())).catch(explain);
      },
      lookUp: () => {
        surveyor.skip('web');
        mayLookUp = true;
        lookingUp = after(lookingUp, () => {
          const { product } = derive(get()).assessment;
          set({ lookedUp: product });
          return surveyor.lookUp(product);
        });
      },
      refreshTooling: () => {
        scanning = after(scanning, () => surveyor.readTooling(scope()));
      },
      skip: () => {
        const { survey, view, step } = get();
        const running = PHASES.filter((phase) => survey.phases[phase] === 'running');
        const phase = running.find((candidate) => step === 'Scan' && candidate === view.scanPane) ?? running[0];
        if (phase) surveyor.skip(phase);
      },
      goTo: (step) => set({ step }),
      look: (change) => set({ view: { ...get().view, ...change } }),
      decide: (edit) => {
        const { decisions, undoStack } = get();
        const edited = edit(decisions);
        if (!isDeepStrictEqual(edited, decisions)) setDecisions(edited, [...undoStack, decisions]);
      },
      undo: () => {
        const { undoStack } = get();
        const earlier = undoStack.at(-1);
        if (earlier) setDecisions(earlier, undoStack.slice(0, -1));
      },
      finish: (how) => {
        if (get().isFinishing && how === 'written') return;
        set({ isFinishing: true });
        wantedEnding = how;
        void finish(how).then(
          (ending) => ending && end(ending),
          (error: unknown) => {
            if (!(error instanceof UserError)) throw error;
            // The answers are still here, so the user can mend the cause and try again.
            set({ isFinishing: false });
            const choices = [
              { label: 'Try again', run: () => get().finish(how) },
              { label: 'Go back', run: () => {} },
            ];
            shell.getState().choose('Nothing was written', choices, error.message);
          },
        );
      },
      cancelFinish: () => {
        wantedEnding = undefined;
        set({ isFinishing: false });
      },
      stop: () => {
        isStopped = true;
        surveyor.stop();
      },
    };
  });

  surveyor.onChange = (fresh) =>
    store.setState(({ survey, clocks }) => {
      const settled = { ...fresh, progress: undefined };
      const ticked = { ...clocks };
      for (const phase of PHASES) {
        const [was, is] = [survey.phases[phase] === 'running', fresh.phases[phase] === 'running'];
        if (is !== was)
          ticked[phase] = is ? { started: Date.now() } : { started: clocks[phase]?.started ?? 0, ended: Date.now() };
      }
      return { survey: shallow(settled, survey) ? survey : settled, progress: fresh.progress, clocks: ticked };
    });
  return store;
}

export const WizardContext = createContext<WizardStore | undefined>(undefined);

export type Wizard = WizardState & Derived;

export function useWizard(): Wizard {
  const store = useContext(WizardContext);
  if (!store) throw new Error('a screen was drawn outside the wizard');
  const state = useStore(store);
  return { ...state, ...derive(state) };
}
