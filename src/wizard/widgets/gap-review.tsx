import { Box } from 'ink';
import type { ReactNode } from 'react';
import type { GapAnswer } from '../../decisions/decisions.ts';
import type { AnsweredGap } from '../../inventory/assess.ts';
import { CONSEQUENCES, consequenceOf } from '../../inventory/gaps/gap.ts';
import { groupBy, present } from '../../text/lists.ts';
import { counted, grouped } from '../../text/wording.ts';
import type { Actions } from '../keys.ts';
import type { GapView } from '../view.ts';
import { filterKeys, filterStatus } from './filter.ts';
import { useBody } from './frame.tsx';
import { doubt, faint, good, type Line, STRETCH, wrapped } from './line.ts';
import { cursorKeys, ListPane, restingRow } from './list.tsx';
import { Menu, menuKeys } from './menu.tsx';
import { inside, Pane, sideBySide } from './pane.tsx';
import { type Choice, useShell } from './shell.ts';

interface Review {
  gaps: AnsweredGap[];
  view: GapView;
  look(view: GapView): void;
  answer(gap: AnsweredGap, answer: GapAnswer | undefined): void;
  /** What can be done about a gap, beyond keeping or dismissing it. */
  remedies(gap: AnsweredGap): Choice[];
}

/** A heading, a gap, or the usual absences folded into one line. */
type Row = string | AnsweredGap | AnsweredGap[];
const isHeading = (row: Row): row is string => typeof row === 'string';

const ANSWERS: Record<GapAnswer, { mark: Line[number]; word: string }> = {
  kept: { mark: good('✓ '), word: 'kept' },
  dispatched: { mark: good('→ '), word: 'dispatched' },
  dismissed: { mark: faint('– '), word: 'dismissed' },
};

/** "Kept" would read as keeping the unused tool. */
const MARKED = { ...ANSWERS.kept, word: 'marked' };

function drawRow(row: Row, isUnfolded: boolean): Line {
  if (isHeading(row)) return [faint(row)];
  if (Array.isArray(row)) return [faint(isUnfolded ? '▾ ' : '▸ '), counted(row.length, 'usual absence')];
  if (!row.answer) return [doubt('• '), row.title];
  const { mark, word } = row.kind === 'bloat' && row.answer === 'kept' ? MARKED : ANSWERS[row.answer];
  return [mark, row.answer === 'dismissed' ? faint(row.title) : row.title, STRETCH, faint(word)];
}

function detailLines({ why, evidence, advice }: AnsweredGap, width: number, mostEvidence = evidence.length): Line[] {
  const more = evidence.length > mostEvidence ? [[faint(`and ${grouped(evidence.length - mostEvidence)} more`)]] : [];
  return [
    ...wrapped(why, width),
    ...(advice ? [[], [faint('What can be done')], ...advice.split('\n').flatMap((line) => wrapped(line, width))] : []),
    [],
    [faint('Evidence')],
    ...evidence.slice(0, mostEvidence).flatMap((line) => wrapped(line, width, undefined, 2)),
    ...more,
  ];
}

function foldLines(usual: AnsweredGap[], width: number): Line[] {
  return [
    ...wrapped('These need no answer. The inventory lists them all the same.', width),
    [],
    ...usual.flatMap(({ title }) => wrapped(`• ${title}`, width, undefined, 2)),
  ];
}

/** A list of gaps beside the details of one. Returns the panes and their keys, for the caller's frame. */
export function useGapReview({ gaps, view, look, answer, remedies }: Review): { panes: ReactNode; actions: Actions } {
  const shell = useShell();
  const body = useBody();
  const matching = gaps.filter(({ title }) => title.toLowerCase().includes(view.filter.toLowerCase()));
  const rows = [...groupBy(matching, consequenceOf)].flatMap(([consequence, group]): Row[] =>
    consequence === 'none' && !view.filter
      ? [group, ...(view.isUnfolded ? group : [])]
      : [CONSEQUENCES[consequence], ...group],
  );
  const cursor = restingRow(rows, view.cursor, isHeading);
  const row = rows[cursor];
  const usual = Array.isArray(row) ? row : undefined;
  const gap = row === undefined || isHeading(row) || Array.isArray(row) ? undefined : row;
  const isResponding = view.isResponding && gap !== undefined;
  const [listArea, detailArea] = sideBySide(body, 0.48);
  const room = inside(detailArea);

  const respond = (now: boolean) => (): void => look({ ...view, isResponding: now });
  const toggle = (given: GapAnswer) => (): void => gap && answer(gap, gap.answer === given ? undefined : given);
  const details = gap ? detailLines(gap, room.width, 50) : [];
  const offered = gap ? remedies(gap) : [];
  const isCut = gap !== undefined && details.length + offered.length + 3 > room.height;
  const responses = present<Choice>([
    ...offered,
    isCut && {
      label: 'Read it all',
      run: () => shell.read({ title: gap.title, linesFor: (width) => detailLines(gap, width) }),
    },
    gap && {
      label: gap.answer === 'kept' ? 'Reopen it' : gap.kind === 'bloat' ? 'Mark it' : 'Keep as a known gap',
      run: toggle('kept'),
    },
    gap && { label: gap.answer === 'dismissed' ? 'Reopen it' : 'Dismiss it', run: toggle('dismissed') },
  ]).map(({ label, run }) => ({
    label,
    run: () => {
      respond(false)();
      run();
    },
  }));
  const textRows = Math.max(room.height - responses.length - 1, 0);
  const text = details.slice(0, textRows);

  const answering: Actions = gap
    ? {
        toggle: { label: gap.kind === 'bloat' ? 'mark' : 'keep', run: toggle('kept') },
        dismiss: { label: 'dismiss', run: toggle('dismissed') },
      }
    : {};
  const fold = (isUnfolded: boolean) => (): void => look({ ...view, isUnfolded });
  const folding: Actions = view.isUnfolded
    ? { close: { label: 'fold', run: fold(false) }, toggle: { run: fold(false) } }
    : { open: { label: 'unfold', run: fold(true) }, toggle: { run: fold(true) } };
  const actions: Actions = isResponding
    ? {
        ...menuKeys(),
        close: { run: respond(false) },
        nextPane: { run: respond(false) },
        back: { label: 'list', run: respond(false) },
      }
    : {
        ...cursorKeys(rows, cursor, inside(listArea).height, (to) => look({ ...view, cursor: to }), isHeading),
        ...(usual ? folding : answering),
        ...(gap && { open: { label: 'respond', run: respond(true) }, nextPane: { run: respond(true) } }),
        ...filterKeys(shell, view.filter, (filter) => look({ ...view, filter, cursor: 0, isResponding: false })),
      };

  const asked = gaps.filter((other) => consequenceOf(other) !== 'none');
  const answered =
    asked.length > 0 && faint(`${asked.filter((other) => other.answer).length} of ${asked.length} answered`);
  const panes = (
    <Box>
      <ListPane
        area={listArea}
        title="Gaps"
        status={view.filter ? filterStatus(view.filter) : [answered]}
        rows={rows}
        cursor={cursor}
        draw={(each) => drawRow(each, view.isUnfolded)}
        empty={gaps.length > 0 ? 'Nothing matches.' : 'Nothing is missing.'}
        isFocused={!isResponding}
      />
      <Pane
        area={detailArea}
        title={gap?.title ?? (usual ? CONSEQUENCES.none : 'Details')}
        isFocused={isResponding}
        lines={
          usual
            ? foldLines(usual, room.width)
            : gap && textRows > 0
              ? [...text, ...(text.length < textRows ? [[]] : []), [faint('Respond')]]
              : []
        }
      >
        {gap && responses.length <= room.height && (
          <Menu
            key={`${gap.id} ${isResponding}`}
            choices={responses}
            width={room.width}
            isFocused={isResponding && body.hasKeys}
          />
        )}
      </Pane>
    </Box>
  );
  return { panes, actions };
}
