import type { Phase } from '../survey/survey.ts';

export interface GapView {
  cursor: number;
  filter: string;
  isResponding: boolean;
  /** Whether the usual absences are listed one by one. */
  isUnfolded: boolean;
}

/** Where the user is looking. It outlives a screen, so that going back loses nothing. */
export interface View {
  /** Undefined while the consent menu has the keys. */
  scanPane: Phase | undefined;
  scanCursor: number;
  /** What the user changed in the consent menu. */
  consent: { web?: boolean; ports?: number[]; usage?: boolean };
  /** Undefined while the menu has the keys. */
  addPane: 'added' | 'components' | 'changes' | undefined;
  addCursor: number;
  treeCursor: number;
  /** The id of the cursor's row, which it follows when rows come, go or change places. */
  treeRow?: string;
  isTreeByTokens?: boolean;
  treeFilter: string;
  /** The paths of the open folders. */
  unfolded: ReadonlySet<string>;
  /** Undefined while the tree has the keys. */
  excludedCursor: number | undefined;
  gaps: GapView;
  dispatchCursor: number;
}

export const FIRST_GAP_VIEW: GapView = { cursor: 0, filter: '', isResponding: false, isUnfolded: false };

export const FIRST_VIEW: View = {
  scanPane: undefined,
  scanCursor: 0,
  consent: {},
  addPane: undefined,
  addCursor: 0,
  treeCursor: 0,
  treeFilter: '',
  unfolded: new Set(),
  excludedCursor: undefined,
  gaps: FIRST_GAP_VIEW,
  dispatchCursor: 0,
};
