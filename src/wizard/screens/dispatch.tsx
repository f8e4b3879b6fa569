import type { ReactNode } from 'react';
import { BUDGET_ADVICE, parseBudget } from '../../decisions/budget.ts';
import { DEFAULT_BUDGET, PRIORITIES } from '../../decisions/decisions.ts';
import { changeSettings, chooseRow } from '../../decisions/edits.ts';
import { type DispatchRow, type PlannedRow, usualPriority } from '../../inventory/dispatch/rows.ts';
import { PRIORITY_MEANINGS } from '../../inventory/dispatch/table.ts';
import { rolesOf } from '../../inventory/labels.ts';
import { inventoryMarkdown } from '../../inventory/markdown/inventory.ts';
import { UserError } from '../../system/errors.ts';
import { typedPath } from '../../target/target.ts';
import { present, sum } from '../../text/lists.ts';
import { counted, grouped, rounded, shortList } from '../../text/wording.ts';
import { MARKDOWN } from '../../workspace/seal.ts';
import type { Actions } from '../keys.ts';
import { useWizard } from '../store.ts';
import { useBody } from '../widgets/frame.tsx';
import { bad, column, faint, good, type Line, STRETCH, wrapped } from '../widgets/line.ts';
import { clamp, cursorKeys, ListPane, restingRow } from '../widgets/list.tsx';
import { markdownLines } from '../widgets/markdown-lines.ts';
import { inside, Pane, stacked } from '../widgets/pane.tsx';
import { useShell } from '../widgets/shell.ts';
import { StepFrame } from './step.tsx';

function inputsOf({ inputs, createdFrom, queries }: DispatchRow, most: number): string {
  if (createdFrom && inputs.length === 0) return `created from ${shortList(createdFrom, most)}`;
  return queries ? `search for ${shortList(queries, most)}` : shortList(inputs, most);
}

type Row = 'heading' | PlannedRow;
const isHeading = (row: Row): row is 'heading' => row === 'heading';

function drawRow(planned: Row, width: number, labelWidth: number, isChanged: (row: DispatchRow) => boolean): Line {
  const rolesWidth = width >= 110 ? 40 : width >= 90 ? 18 : 0;
  const cells = (label: string, priority: string, roles: string, input: string): string =>
    `${column(label, labelWidth)}  ${column(priority, 4)}${rolesWidth ? `${column(roles, rolesWidth)}  ` : ''}${input}`;
  if (isHeading(planned))
    return [faint(`    ${cells('Source', 'Pri', 'Roles', 'Input')}`), STRETCH, faint('Tokens  Packets')];
  const { row, state } = planned;
  if (state === 'excluded')
    return [bad('off '), faint(`${column(row.label, labelWidth)}  excluded: the whole source type`)];
  const roles = rolesWidth < 40 && row.roles.length > 1 ? `${row.roles[0]} +${row.roles.length - 1}` : rolesOf(row);
  const text = cells(row.label, row.priority + (isChanged(row) ? '*' : ''), roles, inputsOf(row, 8));
  return [
    state === 'on' ? good('on  ') : faint('off '),
    state === 'on' ? text : faint(text),
    STRETCH,
    faint((row.tokens > 0 ? rounded(row.tokens) : '–').padStart(6)),
    faint((state === 'on' ? grouped(row.packets) : '–').padStart(9)),
  ];
}

function detailLines(row: DispatchRow, width: number): Line[] {
  const fields = present([
    ['Roles', rolesOf(row)],
    ['Skill', row.skill],
    ['Priority', `${row.priority}, ${PRIORITY_MEANINGS[row.priority]}`],
    row.except.length > 0 && ['Except', shortList(row.except, 10)],
    row.credentials && ['Opened by', row.credentials.join(', ')],
    ['Input', (row.files > 0 ? `${counted(row.files, 'file')}: ` : '') + inputsOf(row, 60)],
  ]);
  return fields.flatMap(([label = '', text = '']) =>
    wrapped(text, width - 10).map((line, place) => [faint(column(place === 0 ? label : '', 10)), ...line]),
  );
}

function inPriorityOrder(rows: PlannedRow[]): PlannedRow[] {
  return PRIORITIES.flatMap((priority) => rows.filter(({ row }) => row.priority === priority));
}

export function DispatchScreen(): ReactNode {
  const { assessment, inventory, plan, view, look, decide, finish } = useWizard();
  const shell = useShell();
  const body = useBody();
  const ordered = inPriorityOrder(assessment.rows);
  const rows: Row[] = ordered.length > 0 ? ['heading', ...ordered] : [];
  const budget = assessment.decisions.budget ?? DEFAULT_BUDGET;
  const cursor = restingRow(rows, view.dispatchCursor, isHeading);
  const current = ordered[cursor - 1];
  const [listArea, detailArea] = stacked(
    body,
    current ? clamp(rows.length + 2, 3, body.height - (body.height > 16 ? 7 : 4)) : body.height,
  );
  const labelWidth = Math.min(
    Math.max(...assessment.rows.map(({ row }) => row.label.length)),
    body.width >= 100 ? 32 : 24,
  );

  function rowKeys({ row: { id, priority }, state }: PlannedRow): Actions {
    if (state === 'excluded')
      return { toggle: { run: () => shell.tell('Its source type is off-limits. Lift that under Exclude.') } };
    const shift = (by: number) => (): void => {
      const next = PRIORITIES[PRIORITIES.indexOf(priority) + by];
      if (!next) return;
      // The cursor goes with the row.
      const moved = assessment.rows.map((each) =>
        each.row.id === id ? { ...each, row: { ...each.row, priority: next } } : each,
      );
      look({ dispatchCursor: inPriorityOrder(moved).findIndex(({ row }) => row.id === id) + 1 });
      decide((decisions) =>
        chooseRow(decisions, id, {
          priority: next === usualPriority(id, plan.table, assessment.materials) ? undefined : next,
        }),
      );
    };
    return {
      toggle: {
        label: 'on/off',
        run: () => decide((decisions) => chooseRow(decisions, id, { enabled: state === 'on' ? false : undefined })),
      },
      raise: { label: 'priority', run: shift(-1) },
      lower: { run: shift(1) },
    };
  }

  const askForBudget = (): void =>
    shell.ask({
      title: 'The most tokens in a packet',
      hint: `Now ${grouped(budget)}. A packet is one agent's work. Type a number such as 50k.`,
      onSubmit: (typed) => {
        if (typed.trim() === '') return;
        const chosen = parseBudget(typed);
        if (!chosen) throw new UserError(BUDGET_ADVICE);
        decide((decisions) => changeSettings(decisions, { budget: chosen }));
      },
    });

  const actions: Actions = {
    budgetOrBranch: { label: 'budget', run: askForBudget },
    ...cursorKeys(rows, cursor, inside(listArea).height, (dispatchCursor) => look({ dispatchCursor }), isHeading),
    ...(current && rowKeys(current)),
    open: {
      label: 'preview',
      run: () =>
        shell.read({
          title: `Preview of ${MARKDOWN}`,
          linesFor: (width) => markdownLines(inventoryMarkdown(inventory), width),
        }),
    },
    accept: { label: 'write', run: () => finish('written') },
  };
  const total = `${counted(inventory.dispatch.length, 'row')} on, about ${rounded(sum(inventory.dispatch, ({ tokens }) => tokens))} tokens in ${counted(
    sum(inventory.dispatch, ({ packets }) => packets),
    'packet',
  )} of up to ${rounded(budget)}`;

  return (
    <StepFrame
      actions={actions}
      note={[faint(` Enter writes ${typedPath(plan.cwd, plan.workspace.pathOf(MARKDOWN))}`)]}
    >
      <ListPane
        area={listArea}
        title="Dispatch mapping"
        status={[faint(total)]}
        rows={rows}
        cursor={cursor}
        draw={(row) =>
          drawRow(
            row,
            body.width,
            labelWidth,
            ({ id, priority }) => priority !== usualPriority(id, plan.table, assessment.materials),
          )
        }
        empty="There is nothing to send an agent to."
        isFocused
      />
      {current && (
        <Pane area={detailArea} title={current.row.label} lines={detailLines(current.row, inside(detailArea).width)} />
      )}
    </StepFrame>
  );
}
