import { setImmediate as nextTurn } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { render } from 'ink-testing-library';
import { expect, onTestFinished } from 'vitest';
import { createShell, ShellContext } from '../../src/wizard/widgets/shell.ts';

/** Draws a screen in this process, and returns what a user can do with it. */
export function drawn(app, shell = createShell({ columns: 100, rows: 30 })) {
  const ink = render(<ShellContext value={shell}>{app}</ShellContext>);
  onTestFinished(() => ink.unmount());
  // React subscribes to input a few turns of the event loop after it has drawn.
  const settle = async () => {
    for (let turn = 0; turn < 6; turn++) await nextTurn();
  };
  const screen = () => stripVTControlCharacters(ink.lastFrame() ?? '');
  const user = {
    screen,
    resize: (columns: number, rows: number) => shell.setState({ size: { columns, rows } }),
    sees: (text: string | RegExp) => expect.poll(screen).toMatch(text),
    lacks: (text: string | RegExp) => expect.poll(screen).not.toMatch(text),
    async press(...keys: string[]) {
      for (const key of keys) {
        await settle();
        ink.stdin.write(key);
      }
      await settle();
    },
    /** Moves down a menu to a choice, and selects it. */
    async choose(label: string) {
      await user.sees(label);
      for (let moves = 0; moves < 10 && !screen().includes(`❯ ${label}`); moves++) await user.press('j');
      await user.sees(`❯ ${label}`);
      await user.press('\r');
    },
  };
  return user;
}
