import { Box, useInput } from 'ink';
import { type ReactNode, useState } from 'react';
import { isBusy, PHASES, type Phase } from '../../../survey/survey.ts';
import { sum } from '../../../text/lists.ts';
import { counted, rounded } from '../../../text/wording.ts';
import { type Actions, KEYS } from '../../keys.ts';
import { useWizard, type Wizard } from '../../store.ts';
import { useBody } from '../../widgets/frame.tsx';
import { doubt, faint, type Line, STRETCH, strong, wrapped } from '../../widgets/line.ts';
import { clamp, cursorKeys, ListPane } from '../../widgets/list.tsx';
import { Menu, menuKeys } from '../../widgets/menu.tsx';
import { type Area, inside, Lines, Pane, stacked } from '../../widgets/pane.tsx';
import { useShell } from '../../widgets/shell.ts';
import { useSpinner } from '../../widgets/spinner.ts';
import { PHASE_NAMES, StepFrame } from '../step.tsx';
import { consentMenu } from './consent.ts';
import { layOut } from './layout.ts';
import { MARKS } from './row.ts';
import { rowsNeeded, scanRows } from './rows.ts';

function statusOf(phase: Phase, { survey, progress, clocks }: Wizard, spinner: string, width: number): Line {
  const state = survey.phases[phase];
  const clock = clocks[phase];
  const seconds =
    clock && state !== 'waiting' && state !== 'skipped'
      ? ` ${(((clock.ended ?? Date.now()) - clock.started) / 1000).toFixed(1)}s`
      : '';
  const count = progress?.files ?? sum(survey.trees, ({ root }) => root.fileCount);
  const hasCount = phase === 'filesystem' && width >= 40 && count > 0;
  const files = hasCount ? `, ${width < 50 ? `${rounded(count)} files` : counted(count, 'file')}` : '';
  // In a narrow pane, a time that has stopped says "done" well enough.
  const word = state === 'running' ? spinner : state === 'done' && hasCount && width < 50 ? '' : state;
  const text = `${word}${seconds}${files}`.trim();
  return [state === 'running' || state === 'partial' ? doubt(text) : faint(text)];
}

function titleOf(phase: Phase): string {
  return `${PHASES.indexOf(phase) + 1} ${PHASE_NAMES[phase]}`;
}

const LEGEND: Line = [
  ' ',
  MARKS.found,
  faint('found   '),
  MARKS.absent,
  faint('absent   '),
  MARKS.unknown,
  faint('not known'),
  STRETCH,
  faint('Nothing has been written yet. '),
];

// The menu always leaves room for the borders, and so the title, of one pane.
const LEAST_PANE_ROWS = 2;
const FOLDED_HEADING = '  3 Services  partial 10.0s  '.length;

export function ScanScreen(): ReactNode {
  const wizard = useWizard();
  const shell = useShell();
  const body = useBody();
  const { survey, view, look, hasConsented, mode } = wizard;
  const spinner = useSpinner(isBusy(survey));
  const [highlighted, setHighlighted] = useState(0);

  const isScanned = survey.trees.length > 0 && (survey.services !== undefined || survey.phases.services === 'skipped');
  const menuRoom = inside({ ...body, height: body.height - LEAST_PANE_ROWS });
  const consent = mode === 'wizard' && isScanned && !hasConsented ? consentMenu(wizard, shell, menuRoom) : undefined;
  const note = consent?.note ?? [];
  // A dialog takes the menu's place, as there is no room for both in a small window.
  const menuHeight =
    consent && (body.hasKeys || shell.dialog?.kind === 'reading')
      ? Math.min(consent.choices.length + note.length + 2, body.height)
      : 0;
  const [panes, menuArea] = stacked(body, body.height - menuHeight);
  const focus = view.scanPane;
  const needs = rowsNeeded(wizard, inside(panes));
  const { shelves, folded } = layOut(panes, needs, focus);
  const roomOf = (phase: Phase): Area => inside(shelves.flat().find((it) => it.phase === phase)?.area ?? panes);
  const rowsOf = (phase: Phase): ReturnType<typeof scanRows> => scanRows(phase, wizard, roomOf(phase));
  const rows = focus ? rowsOf(focus) : [];
  const cursor = clamp(view.scanCursor, 0, rows.length - 1);
  const row = rows[cursor];
  const stops = [undefined, ...PHASES];
  const shift = (by: number) => (): void =>
    look({ scanPane: stops[(stops.indexOf(focus) + by + stops.length) % stops.length], scanCursor: 0 });
  const leavePane = (): void => look({ scanPane: undefined });
  const toggled = consent?.choices[clamp(highlighted, 0, consent.choices.length - 1)];

  useInput((input) => {
    const chosen = PHASES[KEYS.choosePane.keys.indexOf(input)];
    if (chosen && chosen !== focus && body.hasKeys) look({ scanPane: chosen, scanCursor: 0 });
  });

  const actions: Actions = {
    choosePane: {},
    nextPane: { label: 'pane', run: shift(1) },
    previousPane: { run: shift(-1) },
    ...(!hasConsented && {
      accept: {
        run: () => (consent ? leavePane() : shell.tell('Still reading the files. Press s to go on without the rest.')),
      },
    }),
    ...(consent && !focus && { ...menuKeys(), toggle: toggled?.isSwitch && { label: 'toggle', run: toggled.run } }),
    ...(focus && {
      ...cursorKeys(rows, cursor, roomOf(focus).height, (scanCursor) => look({ scanCursor })),
      open: row && {
        label: 'evidence',
        run: () =>
          shell.read({
            title: `Evidence: ${row.title}`,
            linesFor: (width) => row.evidence().flatMap((line) => wrapped(line, width, undefined, 2)),
          }),
      },
      back: { label: 'leave pane', run: leavePane },
    }),
  };

  const foldedLine = (phase: Phase): Line => {
    const [first, ...rest] = rowsOf(phase);
    const heading = [strong(`  ${titleOf(phase)}  `), ...statusOf(phase, wizard, spinner, body.width)];
    const gap = ' '.repeat(
      Math.max(FOLDED_HEADING - sum(heading, (part) => (typeof part === 'object' ? part.text.length : 0)), 2),
    );
    return [...heading, gap, ...(first?.line ?? []), STRETCH, rest.length > 0 && faint(`+${rest.length}  `)];
  };

  const pane = ({ phase, area }: { phase: Phase; area: Area }): ReactNode => (
    <ListPane
      key={phase}
      area={area}
      title={titleOf(phase)}
      status={statusOf(phase, wizard, spinner, area.width)}
      rows={phase === focus ? rows : rowsOf(phase)}
      draw={({ line }) => line}
      cursor={phase === focus ? cursor : undefined}
      isFocused={phase === focus}
      isPlain={phase !== focus}
    />
  );

  return (
    <StepFrame actions={actions} note={LEGEND}>
      {shelves.map((shelf) => (
        <Box key={shelf[0]?.phase}>{shelf.map(pane)}</Box>
      ))}
      <Lines width={body.width} lines={folded.map(foldedLine)} />
      {consent && menuHeight > 0 && (
        <Pane area={menuArea} title="Before anything is sent or contacted" isFocused={!focus} lines={note}>
          <Menu
            choices={consent.choices}
            width={inside(body).width}
            isFocused={!focus && body.hasKeys}
            initialIndex={highlighted}
            onHighlight={setHighlighted}
          />
        </Pane>
      )}
    </StepFrame>
  );
}
