import type { RunState } from '../../hand-over/run/progress.ts';
import { present } from '../../text/lists.ts';
import { grouped, rounded, shortList } from '../../text/wording.ts';
import { bad, doubt, faint, good, type Line, STRETCH, type Tone, wrapped } from '../widgets/line.ts';
import { type Row, spentBy } from './study.ts';

const LOOKS: Record<RunState, { mark: string; tone: Tone }> = {
  waiting: { mark: '·', tone: 'faint' },
  running: { mark: '…', tone: 'accent' },
  elsewhere: { mark: '…', tone: 'doubt' },
  done: { mark: '✓', tone: 'good' },
  failed: { mark: '!', tone: 'bad' },
  skipped: { mark: '-', tone: 'doubt' },
};

/** `0:41`, `12:05`, `1:02:09`. */
export function clock(milliseconds: number): string {
  const seconds = Math.max(Math.floor(milliseconds / 1000), 0);
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  return parts
    .slice(seconds < 3600 ? 1 : 0)
    .map((part, place) => String(part).padStart(place === 0 ? 1 : 2, '0'))
    .join(':');
}

const timeOf = ({ startedAt, endedAt = Date.now() }: Row): string => (startedAt ? clock(endedAt - startedAt) : '');

export function spending(rows: readonly Row[]): string[] {
  const { tokens, cost = 0 } = spentBy(rows);
  return present([
    tokens !== undefined && `${rounded(tokens)} tokens`,
    cost > 0 && `$${cost.toFixed(cost < 0.01 ? 4 : 2)}`,
  ]);
}

export function packetLine(row: Row, spinner: string): Line {
  const { id, state, tokens, estimate } = row;
  const { mark, tone } = LOOKS[state];
  const size = tokens ? rounded(tokens) : estimate > 0 ? `~${rounded(estimate)}` : '';
  return [
    { text: `${state === 'running' ? spinner : mark} `, tone },
    id,
    STRETCH,
    { text: state.padEnd(7), tone },
    { text: timeOf(row).padStart(6) },
    { text: size.padStart(6), tone: tokens ? undefined : 'faint' },
  ];
}

/** What one packet's agent is doing, or why it is not. */
export function packetDetails(row: Row, awaited: string[], width: number): Line[] {
  const { state, activity, error, estimate } = row;
  const now: Record<RunState, string> = {
    waiting: awaited.length > 0 ? `Waits for ${shortList(awaited, 3)}.` : 'Waits for its turn.',
    running: 'Working…',
    elsewhere: 'Another run is at work on it.',
    done: 'Its finding is written.',
    failed: 'It failed.',
    skipped: 'Skipped. The next run takes it.',
  };
  const facts = present([
    estimate > 0 && `About ${rounded(estimate)} tokens of files`,
    spending([row]).length > 0 && `Used ${spending([row]).join(', ')}`,
  ]);
  return [
    ...wrapped(error ?? activity ?? now[state], width, error ? 'bad' : undefined),
    [],
    ...facts.flatMap((fact) => wrapped(fact, width, 'faint')),
  ];
}

/** A bar of what has ended, and the counts. */
export function progressLine(rows: readonly Row[], width: number): Line {
  const count = (state: RunState): number => rows.filter((row) => row.state === state).length;
  const [done, failed, skipped] = [count('done'), count('failed'), count('skipped')];
  const length = Math.floor(width / 5);
  const filled = Math.floor((length * (done + failed + skipped)) / rows.length);
  return [
    ' ',
    good('█'.repeat(filled)),
    faint('░'.repeat(length - filled)),
    `  ${grouped(done)} of ${grouped(rows.length)} done`,
    failed > 0 && bad(`  ${grouped(failed)} failed`),
    skipped > 0 && doubt(`  ${grouped(skipped)} skipped`),
    STRETCH,
    spending(rows).join(' · '),
    ' ',
  ];
}
