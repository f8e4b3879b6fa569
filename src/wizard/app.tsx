import { type ReactNode, useEffect, useState } from 'react';
import { useStore } from 'zustand';
import type { AFTER_SCAN } from './screens/after-scan.ts';
import { ScanScreen } from './screens/scan/screen.tsx';
import { WizardContext, type WizardStore } from './store.ts';

export function App({ store }: { store: WizardStore }): ReactNode {
  const step = useStore(store, (state) => state.step);
  const [later, setLater] = useState<typeof AFTER_SCAN>();
  // The first frame waits neither for the scan nor for the other screens' code.
  useEffect(() => {
    void import('./screens/after-scan.ts').then(({ AFTER_SCAN }) => {
      setLater(AFTER_SCAN);
      store.getState().start();
    });
  }, [store]);
  const Screen = step === 'Scan' || !later ? ScanScreen : later[step];
  return (
    <WizardContext value={store}>
      <Screen />
    </WizardContext>
  );
}
