import type { ReactNode } from 'react';
import { type Addition, SOURCE_TYPES } from '../../decisions/decisions.ts';
import { removeAddition } from '../../decisions/edits.ts';
import { roleOf } from '../../decisions/items.ts';
import { keyFindings, recommendedModes } from '../../inventory/key-findings.ts';
import { SOURCE_TYPE_RECORDS } from '../../inventory/source-types.ts';
import { absolutePath } from '../../target/target.ts';
import { present } from '../../text/lists.ts';
import { counted } from '../../text/wording.ts';
import type { Actions } from '../keys.ts';
import { useWizard, type Wizard } from '../store.ts';
import { useBody } from '../widgets/frame.tsx';
import { column, faint, fit, type Line, STRETCH, wrapped } from '../widgets/line.ts';
import { clamp, ListPane, moves } from '../widgets/list.tsx';
import { Menu, menuKeys } from '../widgets/menu.tsx';
import { type Area, inside, Pane } from '../widgets/pane.tsx';
import { useShell } from '../widgets/shell.ts';
import { askForCredential, askForPath, askForUrl } from './additions.ts';
import { askForName } from './name.ts';
import { availabilityMark } from './scan/row.ts';
import { StepFrame } from './step.tsx';

function findingLines({ inventory, assessment: { availability } }: Wizard, { width, height }: Area): Line[] {
  const modes = wrapped(
    `Recommended analysis modes: ${recommendedModes(inventory).join(', ') || 'none'}`,
    width,
    'strong',
  );
  const findings = wrapped(keyFindings(inventory), width).slice(0, Math.max(height - modes.length, 1));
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
  const location = kind === 'path' ? absolutePath(survey.target, item) : undefined;
  const tree = survey.trees.find((candidate) => candidate.location === location);
  const what =
    kind === 'credential'
      ? 'credential'
      : (roleOf(addition) ?? (tree ? counted(tree.root.fileCount, 'file') : 'folder'));
  return [item, STRETCH, faint(present([what, credential && `with ${credential}`]).join(', '))];
}

export function AddScreen(): ReactNode {
  const wizard = useWizard();
  const shell = useShell();
  const body = useBody();
  const { decisions, view, look, inventory } = wizard;
  const { additions } = decisions;
  const choices = [
    { label: additions.length > 0 ? 'No, that is all' : 'No, continue', run: () => wizard.goTo('Exclude') },
    { label: 'Another folder or repository', run: () => askForPath(wizard, shell) },
    { label: 'A deployed instance or documentation URL', run: () => askForUrl(wizard, shell) },
    { label: "A credential (the variable's name, never its value)", run: () => askForCredential(wizard, shell) },
    { label: `Correct the name: ${inventory.target.name}`, run: () => askForName(wizard, shell) },
  ];
  const { width } = body;
  const menu = {
    width,
    height:
      body.height >= choices.length + 2 && (body.hasKeys || shell.dialog?.kind === 'reading') ? choices.length + 2 : 0,
  };
  const added = {
    width,
    height: additions.length > 0 ? clamp(additions.length + 2, 3, Math.floor((body.height - menu.height) / 2)) : 0,
  };
  const findings = { width, height: body.height - menu.height - added.height };
  const cursor =
    view.additionCursor === undefined || additions.length === 0
      ? undefined
      : clamp(view.additionCursor, 0, additions.length - 1);
  const current = cursor === undefined ? undefined : additions[cursor];
  const switchPane = (): void => look({ additionCursor: current ? undefined : 0 });

  const actions: Actions = {
    nextPane: additions.length > 0 && { label: current ? 'menu' : 'additions', run: switchPane },
    ...(current && cursor !== undefined
      ? {
          ...moves(additions, cursor, inside(added).height, (additionCursor) => look({ additionCursor })),
          dismiss: { label: 'remove', run: () => wizard.decide((all) => removeAddition(all, current)) },
          back: { label: 'menu', run: switchPane },
        }
      : menuKeys()),
  };

  return (
    <StepFrame actions={actions}>
      <Pane area={findings} title="Key findings" lines={findingLines(wizard, inside(findings))} />
      <ListPane
        area={added}
        title={`Added (${additions.length})`}
        rows={additions}
        cursor={cursor}
        isFocused={current !== undefined}
        draw={(addition) => additionLine(wizard, addition)}
      />
      <Pane area={menu} title="Is there anything else I should look at?" isFocused={!current}>
        <Menu choices={choices} width={inside(menu).width} isFocused={!current && body.hasKeys} />
      </Pane>
    </StepFrame>
  );
}
