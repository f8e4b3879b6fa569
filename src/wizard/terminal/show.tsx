import { render } from 'ink';
import type { ReactNode } from 'react';
import type { Environment } from '../../system/programs.ts';
import { createShell, type Shell, ShellContext } from '../widgets/shell.ts';
import { Keyboard } from './keyboard.ts';
import { Screen } from './screen.ts';

export interface Terminal {
  stdin: NodeJS.ReadStream;
  stdout: NodeJS.WriteStream;
}

/** Shows an app on the whole window until it finishes. However the process ends, the terminal is put back. */
export async function show<Result>(
  terminal: Terminal,
  env: Environment,
  app: (shell: Shell, finish: (result: Result) => void, fail: (error: unknown) => void) => ReactNode,
): Promise<Result | 'interrupted'> {
  // In the bundle, Ink's layout engine is ready only once this resolves.
  await import('yoga-layout');
  const screen = new Screen(terminal.stdout, !env.NO_COLOR);
  const shell = createShell({ columns: screen.columns, rows: screen.rows });
  screen.on('resize', () => shell.setState({ size: { columns: screen.columns, rows: screen.rows } }));
  let cleanUp = (): void => {};
  try {
    return await new Promise<Result | 'interrupted'>((resolve, reject) => {
      const keyboard = new Keyboard(
        terminal.stdin,
        () => shell.getState().dialog?.kind === 'question',
        () => resolve('interrupted'),
      );
      const restore = (): void => {
        screen.close();
        keyboard.close();
      };
      process.on('exit', restore);
      keyboard.open();
      screen.open();
      const ink = render(<ShellContext value={shell}>{app(shell, resolve, reject)}</ShellContext>, {
        // They have all that Ink uses of a stream.
        stdin: keyboard as unknown as NodeJS.ReadStream,
        stdout: screen as unknown as NodeJS.WriteStream,
        // In this mode Ink writes each frame whole, and leaves the painting to us.
        debug: true,
        exitOnCtrlC: false,
        patchConsole: false,
      });
      ink.waitUntilExit().catch(reject);
      cleanUp = () => {
        restore();
        process.off('exit', restore);
        ink.unmount();
      };
    });
  } finally {
    cleanUp();
  }
}
