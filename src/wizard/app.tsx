import { type ReactNode, useEffect } from 'react';
import { useStore } from 'zustand';
import { AddScreen } from './screens/add.tsx';
import { DispatchScreen } from './screens/dispatch.tsx';
import { ExcludeScreen } from './screens/exclude/screen.tsx';
import { GapsScreen } from './screens/gaps.tsx';
import { HandOverScreen } from './screens/hand-over.tsx';
import { ScanScreen } from './screens/scan/screen.tsx';
import { type Step, WizardContext, type WizardStore } from './store.ts';

const SCREENS: Record<Step, () => ReactNode> = {
  Scan: ScanScreen,
  Add: AddScreen,
  Exclude: ExcludeScreen,
  Gaps: GapsScreen,
  Dispatch: DispatchScreen,
  'Hand over': HandOverScreen,
};

export function App({ store }: { store: WizardStore }): ReactNode {
  const Screen = SCREENS[useStore(store, ({ step }) => step)];
  // The scan begins once the first frame is up.
  useEffect(() => store.getState().start(), [store]);
  return (
    <WizardContext value={store}>
      <Screen />
    </WizardContext>
  );
}
