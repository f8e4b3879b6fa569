import { Box } from 'ink';
import { type ReactNode, useEffect, useReducer, useState } from 'react';
import type { RunResult } from '../../hand-over/run/progress.ts';
import { UserError } from '../../system/errors.ts';
import type { Environment } from '../../system/programs.ts';
import { sum } from '../../text/lists.ts';
import { counted, rounded } from '../../text/wording.ts';
import type { Actions } from '../keys.ts';
import { show, type Terminal } from '../terminal/show.tsx';
import { Frame, useBody } from '../widgets/frame.tsx';
import { bad, doubt, faint, type Line, STRETCH, strong, wrapped } from '../widgets/line.ts';
import { cursorKeys, ListPane } from '../widgets/list.tsx';
import { markdownLines } from '../widgets/markdown-lines.ts';
import { inside, Lines, Pane, sideBySide, stacked } from '../widgets/pane.tsx';
import { GO_BACK, useShell } from '../widgets/shell.ts';
import { useSpinner } from '../widgets/spinner.ts';
import { clock, packetDetails, packetLine, progressLine } from './lines.ts';
import type { Row, Study } from './study.ts';

export interface Board {
  target: string;
  agent: string;
  jobs: number;
  /** It needs at least one packet. */
  study: Study;
  /** Nothing is asked, and the board closes with the run. */
  isUnattended: boolean;
  /** It grows as the run goes on. */
  notices: readonly string[];
  /** Closes the board, as Ctrl-C does. */
  signal: AbortSignal;
  /** The text of a finding or a log, if there is one. */
  read(path: string): string | undefined;
}

interface Props {
  board: Board;
  finish(ending: 'closed'): void;
  fail(error: unknown): void;
}

const BESIDE_WIDTH = 80;
const LOG_TAIL = 20_000;
const FRONT_MATTER = /^---\n.*?\n---\n/s;

export function BoardScreen({ board, finish, fail }: Props): ReactNode {
  const { target, agent, jobs, study, isUnattended } = board;
  const { rows, hasBegun, isOver, isStopping, ending } = study;
  const shell = useShell();
  const body = useBody();
  const [cursor, setCursor] = useState(0);
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  // Its ticks draw the news too, so that agents who say much cannot hold up a key.
  const spinner = useSpinner(hasBegun && !isOver);
  const row = rows[cursor] as Row;
  const close = (): void => finish('closed');
  const begin = (): void => void study.begin().then(() => (isUnattended || study.ending.error) && close(), fail);

  function ask(): void {
    const tokens = rounded(sum(rows, ({ estimate }) => estimate));
    shell.choose(
      `Start ${agent} on ${counted(rows.length, 'packet')}?`,
      [
        { label: 'Not now', run: close },
        { label: 'Start', run: begin },
      ],
      `Their files hold about ${tokens} tokens. An agent uses more than that, as each of its turns counts again. Nothing has been spent yet.`,
    );
  }

  useEffect(() => {
    study.onChange = redraw;
    if (isUnattended) begin();
    else ask();
  }, []);

  function read(): void {
    const isDone = row.state === 'done';
    const text = board.read((isDone ? row.finding : row.log) ?? '');
    const logLines = (log: string, width: number): Line[] => log.split('\n').flatMap((line) => wrapped(line, width));
    if (!text) shell.tell(isDone ? 'Its finding cannot be read.' : 'Its log is empty.');
    else
      shell.read({
        title: `${isDone ? 'Finding' : 'Log'} of ${row.id}`,
        linesFor: (width) =>
          isDone ? markdownLines(text.replace(FRONT_MATTER, ''), width) : logLines(text.slice(-LOG_TAIL), width),
      });
  }

  function retry(): void {
    study
      .retry(row.id)
      .catch((error: unknown) =>
        error instanceof UserError ? shell.choose('It was not started', [GO_BACK], error.withFlags) : fail(error),
      );
    redraw();
  }

  function stop(): void {
    const end = (): void => {
      study.stop().then(close, fail);
      redraw();
    };
    const choices = [
      { label: 'Keep going', run: () => {} },
      { label: 'Stop', run: end },
    ];
    shell.choose('Stop the run?', choices, 'What is done is kept. A packet that is running starts afresh next time.');
  }

  const isLively = ({ state }: Row): boolean => state === 'running' || state === 'failed';
  const later = rows.findIndex((other, place) => place > cursor && isLively(other));
  const next = later >= 0 ? later : rows.findIndex(isLively);
  const [, panes] = stacked(body, 1);
  const isBeside = body.width >= BESIDE_WIDTH;
  const [list, side] = isBeside ? sideBySide(panes, 0.62) : stacked(panes, Math.max(panes.height - 5, 3));
  const isRunning = hasBegun && !isOver;
  const hasEnded = row.state === 'failed' || row.state === 'skipped';
  const actions: Actions = {
    ...cursorKeys(rows, cursor, inside(list).height, setCursor),
    open: (row.state === 'done' || row.startedAt !== undefined) && {
      label: row.state === 'done' ? 'finding' : 'log',
      run: read,
    },
    nextPane: next >= 0 && { label: isRunning ? 'next active' : 'next failed', run: () => setCursor(next) },
    retry: hasEnded && { label: 'retry', run: retry },
    skip: isRunning && !hasEnded && row.state !== 'done' && { label: 'skip', run: () => study.skip(row.id) },
    accept: !hasBegun && { label: 'start', run: ask },
    quit: isRunning ? { label: 'stop', run: stop } : { label: 'close', run: close },
  };

  function note(): Line {
    const wait = study.slowedUntil - Date.now();
    if (isStopping) return [' ', doubt('Stopping the agents…')];
    if (isOver && ending.error) return [' ', bad(ending.error)];
    if (isOver && ending.stopped === 'tokens') return [' ', doubt('Stopped, as the most tokens are spent.')];
    if (isRunning && wait > 0) return [' ', doubt(`A rate limit: nothing more starts for ${clock(wait + 999)}.`)];
    return [' ', doubt(board.notices.at(-1) ?? '')];
  }

  const first = rows.reduce((least, { startedAt = least }) => Math.min(least, startedAt), Date.now());
  const last = isOver ? rows.reduce((most, { endedAt = most }) => Math.max(most, endedAt), first) : Date.now();
  const phase = isOver ? `The run with ${agent} has ended` : `${agent}, ${jobs} at a time`;
  const { width } = inside(side);
  const others = isBeside ? rows.filter((other) => other !== row && other.state === 'running') : [];
  const details: Line[] = [
    ...packetDetails(row, study.awaitedBy(row), width),
    ...others.flatMap(({ id, activity = 'Working…' }): Line[] => [[], [strong(id)], [faint(activity)]]),
  ];
  return (
    <Frame
      header={[strong(' discover  '), `${target}   `, faint(phase), STRETCH, hasBegun && clock(last - first), ' ']}
      actions={isStopping ? {} : actions}
      note={note()}
    >
      <Lines width={body.width} lines={[progressLine(rows, body.width)]} />
      <Box flexDirection={isBeside ? 'row' : 'column'}>
        <ListPane
          area={list}
          title="Packets"
          isFocused={body.hasKeys}
          rows={rows}
          cursor={cursor}
          draw={(each) => packetLine(each, spinner)}
        />
        <Pane area={side} title={row.id} lines={details} />
      </Box>
    </Frame>
  );
}

/** However the board closes, no agent is left when this resolves. */
export async function showBoard(terminal: Terminal, env: Environment, board: Board): Promise<RunResult> {
  const { study, signal } = board;
  const ending = await show<'closed' | 'interrupted'>(terminal, env, (_, finish, fail) => {
    signal.addEventListener('abort', () => finish('interrupted'));
    return <BoardScreen board={board} finish={finish} fail={fail} />;
  }).finally(() => study.stop());
  return { ...study.result(), ...(ending === 'interrupted' && { stopped: ending }) };
}
