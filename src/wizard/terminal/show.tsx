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
        // As the terminal would, Ctrl-Z stops the whole job, with any npx above us. With no shell to return to, it does nothing.
        () => suspend(0, 'SIGTSTP'),
      );
      const onStop = (): void => suspend(process.pid, 'SIGSTOP');
      const takeOver = (): void => {
        // First, because a job that was resumed in the background waits here until it is in the foreground.
        keyboard.open();
        screen.open();
        process.on('exit', restore).on('SIGTSTP', onStop);
      };
      const restore = (): void => {
        screen.close();
        keyboard.close();
        process.off('exit', restore).off('SIGTSTP', onStop);
      };
      const suspend = (target: number, signal: NodeJS.Signals): void => {
        if (process.platform === 'win32') return;
        restore();
        // This returns once the process is resumed.
        process.kill(target, signal);
        takeOver();
        // A stopped job is not told that the window changed.
        process.kill(process.pid, 'SIGWINCH');
      };
      cleanUp = restore;
      takeOver();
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
        ink.unmount();
      };
    });
  } finally {
    cleanUp();
  }
}
