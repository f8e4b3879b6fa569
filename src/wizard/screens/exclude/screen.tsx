import { Box } from 'ink';
import { type ReactNode, useMemo } from 'react';
import type { Exclusion } from '../../../decisions/decisions.ts';
import { exclude, lift, setReason } from '../../../decisions/edits.ts';
import { exclusionsFor } from '../../../decisions/items.ts';
import { isFolder } from '../../../file-index/tree.ts';
import { assess } from '../../../inventory/assess.ts';
import { buildInventory } from '../../../inventory/build.ts';
import { counted } from '../../../text/wording.ts';
import type { Actions } from '../../keys.ts';
import { useWizard, type Wizard } from '../../store.ts';
import { filterKeys, filterStatus } from '../../widgets/filter.ts';
import { useBody } from '../../widgets/frame.tsx';
import { faint, tail } from '../../widgets/line.ts';
import { clamp, ListPane, moves, restingRow } from '../../widgets/list.tsx';
import { inside, Pane, sideBySide, stacked } from '../../widgets/pane.tsx';
import { type ShellState, useShell } from '../../widgets/shell.ts';
import { StepFrame } from '../step.tsx';
import { effectLines } from './effect.ts';
import { drawRow, exclusionFor, markOf, savedExclusion, suggestions } from './marks.ts';
import { isHeading, type TreeRow } from './rows.ts';
import { useTreeRows } from './use-rows.ts';

function askForItem({ plan, survey, decide }: Wizard, { ask, tell }: ShellState): void {
  ask({
    title: 'What else is off-limits?',
    hint: 'A path, a glob such as **/*.sql, a URL, or port:5432.',
    takesLines: true,
    onSubmit: (typed) => {
      const exclusions = exclusionsFor(plan.system, survey.target, typed);
      decide((decisions) => exclude(decisions, ...exclusions));
      tell(`${exclusions[0]?.item} is off-limits.`);
    },
  });
}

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

function foldKeys({ view, look }: Wizard, rows: TreeRow[], cursor: number): Actions {
  const row = rows[cursor];
  if (row?.kind !== 'node') return {};
  const path = isFolder(row.node) ? row.node.path : undefined;
  const isOpen = path !== undefined && view.unfolded.has(path);
  const open = (): void =>
    look(isOpen ? { treeCursor: cursor + 1 } : { unfolded: new Set([...view.unfolded, path ?? []].flat()) });
  const close = (): void => {
    const parent = rows.findLastIndex(
      (other, place) => place < cursor && other.kind === 'node' && other.depth < row.depth,
    );
    if (isOpen) look({ unfolded: new Set([...view.unfolded].filter((other) => other !== path)) });
    else if (parent !== -1) look({ treeCursor: parent });
  };
  return { open: { label: 'fold', run: open }, close: { run: close } };
}

export function ExcludeScreen(): ReactNode {
  const wizard = useWizard();
  const shell = useShell();
  const body = useBody();
  const { view, look, decisions, survey, plan, inventory } = wizard;
  const { exclusions, additions, gaps, dispatch } = decisions;
  const rows = useTreeRows(wizard);
  const unrestricted = useMemo(
    () => buildInventory(assess(survey, { exclusions: [], additions, gaps, dispatch }, plan.table)),
    [survey, additions, gaps, dispatch, plan],
  );
  const effect = effectLines(unrestricted, inventory);

  const [treeArea, side] = sideBySide(body, 0.6);
  const [effectArea, excludedArea] = stacked(
    side,
    Math.min(effect.length + 2, Math.max(Math.ceil(side.height * 0.6), side.height - exclusions.length - 3)),
  );
  const cursor = restingRow(rows, view.treeCursor, isHeading);
  const row = rows[cursor];
  const listCursor =
    view.excludedCursor === undefined || exclusions.length === 0
      ? undefined
      : clamp(view.excludedCursor, 0, exclusions.length - 1);
  const switchPane = (): void => look({ excludedCursor: listCursor === undefined ? 0 : undefined });
  const suggested = suggestions(wizard);

  const inTree: Actions = {
    ...moves(rows, cursor, inside(treeArea).height, (treeCursor) => look({ treeCursor }), isHeading),
    ...markKeys(wizard, shell, exclusionFor(wizard, row), row !== undefined && markOf(wizard, row) === 'inherited'),
    ...foldKeys(wizard, rows, cursor),
    ...filterKeys(shell, view.treeFilter, (treeFilter) => look({ treeFilter, treeCursor: 0 })),
  };
  const inList = (at: number): Actions => ({
    ...moves(exclusions, at, inside(excludedArea).height, (excludedCursor) => look({ excludedCursor })),
    ...markKeys(wizard, shell, exclusions[at], false),
    back: { label: 'tree', run: switchPane },
  });
  const actions: Actions = {
    ...(listCursor === undefined ? inTree : inList(listCursor)),
    add: { label: 'glob', run: () => askForItem(wizard, shell) },
    acceptAll: suggested.length > 0 && {
      label: `accept ${counted(suggested.length, 'suggestion')}`,
      run: () => wizard.decide((all) => exclude(all, ...suggested)),
    },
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
