import { PassThrough } from 'node:stream';
import { Text, useInput } from 'ink';
import { expect, test } from 'vitest';
import { show, type Terminal } from '../../src/wizard/terminal/show.tsx';

function AnyKey({ finish }: { finish(key: string): void }) {
  useInput((key) => finish(key));
  return <Text>Press a key</Text>;
}

test('the next program finds standard input and the signals as they were', async () => {
  const stdin = Object.assign(new PassThrough(), {
    isRaw: false,
    setRawMode(isRaw: boolean) {
      return Object.assign(this, { isRaw });
    },
  });
  const stdout = new PassThrough();
  const listeners = () =>
    [process, stdin, stdout].map((it: NodeJS.EventEmitter) =>
      Object.fromEntries(it.eventNames().map((name) => [name, it.listenerCount(name)])),
    );
  const before = listeners();
  const shown = show<string>({ stdin, stdout } as unknown as Terminal, {}, (_, finish) => <AnyKey finish={finish} />);
  const typing = setInterval(() => stdin.write('x'), 10);
  expect(await shown.finally(() => clearInterval(typing))).toBe('x');
  expect(listeners()).toEqual(before);
  expect([stdin.isRaw, stdin.isPaused()]).toEqual([false, true]);
});
