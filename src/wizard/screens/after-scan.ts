import type { ReactNode } from 'react';
import type { Step } from '../store.ts';
import { AddScreen } from './add.tsx';
import { DispatchScreen } from './dispatch.tsx';
import { ExcludeScreen } from './exclude/screen.tsx';
import { GapsScreen } from './gaps.tsx';
import { HandOverScreen } from './hand-over.tsx';

export const AFTER_SCAN: Record<Exclude<Step, 'Scan'>, () => ReactNode> = {
  Add: AddScreen,
  Exclude: ExcludeScreen,
  Gaps: GapsScreen,
  Dispatch: DispatchScreen,
  'Hand over': HandOverScreen,
};
