import { Box } from 'ink';
import { type ReactNode, useMemo } from 'react';
import { addedPath, roleOf } from '../../decisions/additions.ts';
import { type Addition, SOURCE_TYPES } from '../../decisions/decisions.ts';
import { removeAddition, removeNote } from '../../decisions/edits.ts';
import { keyFindings, recommendedModes } from '../../inventory/key-findings.ts';
import { SOURCE_TYPE_RECORDS } from '../../inventory/source-types.ts';
import { present, sum } from '../../text/lists.ts';
import { counted, grouped } from '../../text/wording.ts';
import type { Action, Actions } from '../keys.ts';
import { useWizard, type Wizard } from '../store.ts';
import { useBody } from '../widgets/frame.tsx';
import { column, faint, fit, type Line, STRETCH, wrapped } from '../widgets/line.ts';
import { clamp, cursorKeys, ListPane } from '../widgets/list.tsx';
import { Menu, menuKeys } from '../widgets/menu.tsx';
import { type Area, inside, Pane } from '../widgets/pane.tsx';
import { useShell } from '../widgets/shell.ts';
import type { AddList, AddRow } from './add-list.ts';
import { askForCredential, askForNote, askForPath, askForUrl } from './additions.ts';
import { componentRows, componentsTitle } from './components.ts';
import { askForName } from './name.ts';
import { availabilityMark } from './scan/row.ts';
import { changeRows } from './since.ts';
import { StepFrame } from './step.tsx';

function findingLines({ inventory, assessment: { availability } }: Wizard, { width, height }: Area): Line[] {
  const modes = wrapped(
    `${width < 100 ? 'Modes' : 'Recommended analysis modes'}: ${recommendedModes(inventory).join(', ') || 'none'}`,
    width,
    'strong',
  );
  const whole = wrapped(keyFindings(inventory), width);
  const last = Math.max(height - modes.length, 1) - 1;
  // What does not fit joins the last line, which is then seen to be cut.
  const findings =
    whole.length > last + 1 ? [...whole.slice(0, last), whole.slice(last).flatMap((line) => [...line, ' '])] : whole;
  const sources = SOURCE_TYPES.map((type) => ({ type, ...availability[type] }))
    .sort((a, b) => Number(b.status === 'available') - Number(a.status === 'available'))
    .map((it): Line => [availabilityMark(it), column(SOURCE_TYPE_RECORDS[it.type].label, 18), faint(it.why)]);
  const room = height - findings.length - modes.length - 1;
  if (room >= sources.length) return [...findings, ...modes, [], ...sources];
  const half = sources.length / 2;
  const paired = sources
    .slice(0, half)
    .map((line, place): Line => [...fit(line, Math.floor(width / 2) - 1), ' ', ...(sources[place + half] ?? [])]);
  return [...findings, ...modes, ...(room >= half ? [[], ...paired] : [])];
}

function additionLine({ survey }: Wizard, addition: Addition): Line {
  const { kind, item, credential } = addition;
  const location = addedPath(survey.target, addition);
  const tree = survey.trees.find((candidate) => candidate.location === location);
  const what =
    kind === 'credential'
      ? 'credential'
      : (roleOf(addition) ?? (tree ? counted(tree.root.fileCount, 'file') : 'folder'));
  return [item, STRETCH, faint(present([what, credential && `with ${credential}`]).join(', '))];
}

function addedRows(wizard: Wizard): AddRow[] {
  const { additions, notes = [] } = wizard.decisions;
  return [
    ...additions.map((addition) => ({
      line: additionLine(wizard, addition),
      remove: () => wizard.decide((all) => removeAddition(all, addition)),
    })),
    ...notes.map((note) => ({
      line: [note, STRETCH, faint('note')] satisfies Line,
      page: { title: 'Note', lines: () => [note] },
      remove: () => wizard.decide((all) => removeNote(all, note)),
    })),
  ];
}

/** The lists take what they need, the focused one first, and the key findings get the rest. */
function shareRows(lists: AddList[], focused: AddList | undefined, height: number): Map<AddList, number> {
  const heights = new Map(lists.map((list) => [list, 0]));
  let left = height;
  const grow = (list: AddList, to: number): void => {
    const more = to - (heights.get(list) ?? 0);
    if (more <= 0 || more > left || to > list.rows.length + 2) return;
    heights.set(list, to);
    left -= more;
  };
  if (focused) grow(focused, 3);
  for (const to of [2, 3]) for (const list of lists) grow(list, to);
  const forFindings = height > 20 ? 6 : 4;
  if (!focused && left >= forFindings + lists.length) left -= forFindings;
  for (const growing of [focused ? [focused] : [], lists])
    for (let to = 4; to <= height; to++) for (const list of growing) grow(list, to);
  return heights;
}

export function AddScreen(): ReactNode {
  const wizard = useWizard();
  const shell = useShell();
  const body = useBody();
  const { view, look, inventory, visit } = wizard;
  const { width } = body;
  const added = addedRows(wizard);
  const components = useMemo(() => componentRows(inventory, width - 6), [inventory, width]);
  const changes = useMemo(() => (visit ? changeRows(visit) : []), [visit]);
  // In the order of Tab, which goes up from the menu.
  const everyList: AddList[] = [
    { id: 'added', title: `Added (${added.length})`, rows: added },
    { id: 'components', title: componentsTitle(inventory), rows: components },
    { id: 'changes', title: `Changed since the last inventory (${grouped(changes.length)})`, rows: changes },
  ];
  const lists = everyList.filter(({ rows }) => rows.length > 0);
  const focused = lists.find(({ id }) => id === view.addPane);
  const cursor = clamp(view.addCursor, 0, (focused?.rows.length ?? 0) - 1);
  const { page, remove } = focused?.rows[cursor] ?? {};

  const choices = [
    { label: added.length > 0 ? 'No, that is all' : 'No, continue', run: () => wizard.goTo('Exclude') },
    { label: 'Another folder or repository', run: () => askForPath(wizard, shell) },
    { label: 'A deployed instance or documentation URL', run: () => askForUrl(wizard, shell) },
    { label: "A credential (the variable's name, never its value)", run: () => askForCredential(wizard, shell) },
    { label: `Correct the name: ${inventory.target.name}`, run: () => askForName(wizard, shell) },
    { label: "A note for the inventory's readers", run: () => askForNote(wizard, shell) },
  ];
  // In a small window, the menu gives way to a list that has the keys.
  const hasMenu =
    body.height >= choices.length + 2 + (focused ? 8 : 0) && (body.hasKeys || shell.dialog?.kind === 'reading');
  const menu = { width, height: hasMenu ? choices.length + 2 : 0 };
  const heights = shareRows(lists, focused, body.height - menu.height);
  const areaOf = (list: AddList): Area => ({ width, height: heights.get(list) ?? 0 });
  const findings = { width, height: body.height - menu.height - sum(lists, (list) => areaOf(list).height) };

  const stops = [undefined, ...lists];
  const shift = (by: number): Action => {
    const addPane = stops.at((stops.indexOf(focused) + by) % stops.length)?.id;
    return { label: by > 0 ? (addPane ?? 'menu') : undefined, run: () => look({ addPane, addCursor: 0 }) };
  };
  const actions: Actions = {
    ...(lists.length > 0 && { nextPane: shift(1), previousPane: shift(-1) }),
    ...(focused
      ? {
          ...cursorKeys(focused.rows, cursor, inside(areaOf(focused)).height, (addCursor) => look({ addCursor })),
          open: page && {
            label: 'open',
            run: () =>
              shell.read({
                title: page.title,
                linesFor: (room) => page.lines().flatMap((line) => wrapped(line, room, undefined, 2)),
              }),
          },
          dismiss: remove && {
            label: 'remove',
            run: () => {
              remove();
              if (added.length === 1) look({ addPane: undefined });
            },
          },
          back: { label: 'menu', run: () => look({ addPane: undefined }) },
        }
      : menuKeys()),
  };

  return (
    <StepFrame actions={actions}>
      {findings.height > 2 ? (
        <Pane area={findings} title="Key findings" lines={findingLines(wizard, inside(findings))} />
      ) : (
        <Box height={findings.height} />
      )}
      {lists.toReversed().map((list) => (
        <ListPane
          key={list.id}
          area={areaOf(list)}
          title={list.title}
          rows={list.rows}
          cursor={list === focused ? cursor : undefined}
          isFocused={list === focused}
          draw={({ line }) => line}
        />
      ))}
      <Pane area={menu} title="Is there anything else I should look at?" isFocused={!focused}>
        <Menu choices={choices} width={inside(menu).width} isFocused={!focused && body.hasKeys} />
      </Pane>
    </StepFrame>
  );
}
