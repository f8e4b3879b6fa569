import { present, sum } from '../../text/lists.ts';
import { type Actions, COMMANDS, type Command, KEYS } from '../keys.ts';
import { column, faint, type Line, strong, widthOf } from './line.ts';

const PAIRS: Partial<Record<Command, [Command, string]>> = {
  down: ['up', '↑↓'],
  open: ['close', '→←'],
  raise: ['lower', '+/-'],
};
// In the order shown. When the window is narrow, the middle of the row gives way first.
const CLOSING: Command[] = ['accept', 'back', 'help', 'quit'];

/** The keys that work right now, on as many as `rows` lines. */
export function footerLines(actions: Actions, width: number, rows: number): Line[] {
  const hint = (command: Command): { key: string; label: string }[] => {
    const { label } = actions[command] || {};
    const [partner, pairKeys] = PAIRS[command] ?? [];
    return label ? [{ key: (partner && actions[partner] && pairKeys) || (KEYS[command].keys[0] ?? ''), label }] : [];
  };
  const own = COMMANDS.filter((command) => !CLOSING.includes(command)).flatMap(hint);
  const closing = CLOSING.flatMap(hint);
  const widthOfAll = (hints: typeof own): number => sum(hints, ({ key, label }) => widthOf(key + label) + 3) - 1;
  const draw = (hints: typeof own): Line =>
    hints.flatMap(({ key, label }) => [' ', strong(key), faint(` ${label}`), ' ']).slice(0, -1);
  if (widthOfAll([...own, ...closing]) <= width) return [draw([...own, ...closing])];
  const fitting = (hints: typeof own, room: number): typeof own =>
    hints.filter((_, place) => widthOfAll(hints.slice(0, place + 1)) <= room);
  const first = rows > 1 ? fitting(own, width) : [];
  const last = [...fitting(own.slice(first.length), width - widthOfAll(closing) - 1), ...closing];
  return present([first.length > 0 && draw(first), draw(last)]);
}

/** Every key, those of this screen first. */
export function helpLines(actions: Actions): Line[] {
  const row = (command: Command): Line => [strong(column(KEYS[command].keys.join(' '), 11)), KEYS[command].meaning];
  const worksHere = (command: Command): boolean =>
    Boolean(actions[command]) || command === 'interrupt' || command === 'suspend';
  return [
    [faint('On this screen')],
    ...COMMANDS.filter(worksHere).map(row),
    [],
    [faint('Elsewhere')],
    ...COMMANDS.filter((command) => !worksHere(command)).map(row),
  ];
}
