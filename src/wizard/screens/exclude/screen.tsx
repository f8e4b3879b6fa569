import { Box } from 'ink';
import { type ReactNode, useMemo } from 'react';
import type { Exclusion } from '../../../decisions/decisions.ts';
import { exclude, keyOf, lift, setReason } from '../../../decisions/edits.ts';
import { isFolder } from '../../../file-index/tree.ts';
import { assess } from '../../../inventory/assess.ts';
import { buildInventory } from '../../../inventory/build.ts';
import { uniqueBy } from '../../../text/lists.ts';
import { counted, grouped } from '../../../text/wording.ts';
import type { Actions } from '../../keys.ts';
import { useWizard, type Wizard } from '../../store.ts';
import type { View } from '../../view.ts';
import { filterKeys, filterStatus } from '../../widgets/filter.ts';
import { useBody } from '../../widgets/frame.tsx';
import { faint, tail } from '../../widgets/line.ts';
import { clamp, cursorKeys, ListPane, restingRow } from '../../widgets/list.tsx';
import { inside, Pane, sideBySide, stacked } from '../../widgets/pane.tsx';
import { GO_BACK, type ShellState, useShell } from '../../widgets/shell.ts';
import { StepFrame } from '../step.tsx';
import { effectLines } from './effect.ts';
import { drawRow, exclusionFor, markOf, savedExclusion, suggestions } from './marks.ts';
import { serviceRows } from './named-rows.ts';
import { idOf, isHeading, type TreeRow } from './rows.ts';
import { askForItems } from './typed-items.ts';
import { useTreeRows } from './use-rows.ts';

/** Marking and giving a reason, for a row of either pane. */
function markKeys(wizard: Wizard, shell: ShellState, exclusion: Exclusion | undefined, isInherited: boolean): Actions {
  if (!exclusion) return {};
  const saved = savedExclusion(wizard, exclusion);
  const explain = (): void => shell.tell('It is off-limits through a folder above it, or a glob. Lift that instead.');
  const toggle = (): void =>
    wizard.decide((decisions) => (saved ? lift(decisions, saved) : exclude(decisions, exclusion)));
  const askForReason = (): void =>
    shell.ask({
      title: `Why is ${exclusion.item} off-limits?`,
      initial: saved?.reason,
      onSubmit: (reason) =>
        wizard.decide((decisions) => setReason(exclude(decisions, exclusion), exclusion, reason.trim())),
    });
  return {
    toggle: { label: saved ? 'lift' : 'mark', run: isInherited ? explain : toggle },
    edit: { label: 'reason', run: isInherited ? explain : askForReason },
  };
}

/** With several kinds of suggestion it asks which, as few who close their secrets want to close jQuery too. */
function acceptKey(wizard: Wizard, shell: ShellState): Actions['acceptAll'] {
  const kinds = suggestions(wizard);
  const all = uniqueBy(
    kinds.flatMap(({ exclusions }) => exclusions),
    keyOf,
  );
  const accept = (exclusions: Exclusion[]): void => wizard.decide((decisions) => exclude(decisions, ...exclusions));
  const choices = [...kinds, { label: 'All of them', exclusions: all }].map(({ label, exclusions }) => ({
    label: `${label} (${grouped(exclusions.length)})`,
    run: () => accept(exclusions),
  }));
  return (
    all.length > 0 && {
      label: `accept ${counted(all.length, 'suggestion')}`,
      run: () => (kinds.length > 1 ? shell.choose('Mark which off-limits?', [...choices, GO_BACK]) : accept(all)),
    }
  );
}

const cursorAt = (rows: TreeRow[], treeCursor: number): Partial<View> => ({
  treeCursor,
  treeRow: idOf(rows[treeCursor]),
});

function cursorIn(rows: TreeRow[], { treeCursor, treeRow }: View): number {
  const hasMoved = treeRow !== undefined && idOf(rows[treeCursor]) !== treeRow;
  const place = hasMoved ? rows.findIndex((row) => idOf(row) === treeRow) : -1;
  return restingRow(rows, place === -1 ? treeCursor : place, isHeading);
}

function foldKeys({ view, look }: Wizard, rows: TreeRow[], cursor: number): Actions {
  const row = rows[cursor];
  if (row?.kind !== 'node') return {};
  const path = isFolder(row.node) ? row.node.path : undefined;
  const isOpen = path !== undefined && view.unfolded.has(path);
  const open = (): void =>
    look(isOpen ? cursorAt(rows, cursor + 1) : { unfolded: new Set([...view.unfolded, path ?? []].flat()) });
  const close = (): void => {
    const parent = rows.findLastIndex(
      (other, place) => place < cursor && other.kind === 'node' && other.depth < row.depth,
    );
    if (isOpen) look({ unfolded: new Set([...view.unfolded].filter((other) => other !== path)) });
    else if (parent !== -1) look(cursorAt(rows, parent));
  };
  return { open: { label: 'fold', run: open }, close: { run: close } };
}

export function ExcludeScreen(): ReactNode {
  const wizard = useWizard();
  const shell = useShell();
  const body = useBody();
  const { view, look, decisions, survey, plan, inventory, reviews } = wizard;
  const { exclusions, additions, gaps, dispatch } = decisions;
  const unrestricted = useMemo(
    () => assess(survey, { exclusions: [], additions, gaps, dispatch }, plan.table, reviews),
    [survey, additions, gaps, dispatch, plan, reviews],
  );
  const before = useMemo(() => buildInventory(unrestricted), [unrestricted]);
  const services = useMemo(() => serviceRows(survey, unrestricted), [survey, unrestricted]);
  const rows = useTreeRows(wizard, unrestricted, services);

  const [treeArea, side] = sideBySide(body, 0.6);
  const effect = effectLines(before, inventory, inside(side).width);
  const [effectArea, excludedArea] = stacked(
    side,
    Math.min(effect.length + 2, Math.max(Math.ceil(side.height * 0.6), side.height - exclusions.length - 3)),
  );
  const cursor = cursorIn(rows, view);
  const row = rows[cursor];
  const listCursor =
    view.excludedCursor === undefined || exclusions.length === 0
      ? undefined
      : clamp(view.excludedCursor, 0, exclusions.length - 1);
  const switchPane = (): void => look({ excludedCursor: listCursor === undefined ? 0 : undefined });

  const inTree: Actions = {
    ...cursorKeys(rows, cursor, inside(treeArea).height, (place) => look(cursorAt(rows, place)), isHeading),
    ...markKeys(wizard, shell, exclusionFor(wizard, row), row !== undefined && markOf(wizard, row) === 'inherited'),
    ...foldKeys(wizard, rows, cursor),
    ...filterKeys(shell, view.treeFilter, (treeFilter) => look({ treeFilter, treeCursor: 0, treeRow: undefined })),
    sort: {
      label: view.isTreeByTokens ? 'by name' : 'by tokens',
      run: () => look({ ...cursorAt(rows, cursor), isTreeByTokens: !view.isTreeByTokens }),
    },
  };
  const inList = (at: number): Actions => ({
    ...cursorKeys(exclusions, at, inside(excludedArea).height, (excludedCursor) => look({ excludedCursor })),
    ...markKeys(wizard, shell, exclusions[at], false),
    back: { label: 'tree', run: switchPane },
  });
  const actions: Actions = {
    ...(listCursor === undefined ? inTree : inList(listCursor)),
    add: {
      label: 'glob',
      run: () => {
        look(cursorAt(rows, cursor));
        askForItems(wizard, services, shell);
      },
    },
    acceptAll: acceptKey(wizard, shell),
    nextPane: exclusions.length > 0 && { label: 'pane', run: switchPane },
  };

  return (
    <StepFrame actions={actions}>
      <Box>
        <ListPane
          area={treeArea}
          title="Is anything off-limits?"
          status={filterStatus(view.treeFilter)}
          rows={rows}
          cursor={cursor}
          draw={(shown) => drawRow(wizard, shown)}
          empty="Nothing matches."
          isFocused={listCursor === undefined}
        />
        <Box flexDirection="column">
          <Pane area={effectArea} title="Effect" lines={effect} />
          <ListPane
            area={excludedArea}
            title={`Excluded (${exclusions.length})`}
            rows={exclusions}
            cursor={listCursor}
            draw={({ item, reason }) => [tail(item, inside(excludedArea).width - 2), reason && faint(`  ${reason}`)]}
            empty="Nothing yet."
            isFocused={listCursor !== undefined}
            isPlain={listCursor === undefined}
          />
        </Box>
      </Box>
    </StepFrame>
  );
}
