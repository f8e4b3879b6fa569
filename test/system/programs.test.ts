import { PassThrough, Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { Scene } from '../support/scene.ts';

// Only the first is started through execa.
describe.each(['tool', 'podman'])('%s', (name) => {
  test('a stopped program leaves no child or listener', async () => {
    const scene = new Scene().program(name, 'sleep 600; echo late');
    const listeners = process.listenerCount('exit');
    const { outcome } = await scene.system.programs.run(name, [], { seconds: 0.1 });
    expect([outcome, process.listenerCount('exit')]).toEqual(['timed-out', listeners]);
  });

  test('a program that fails still gives what it printed', async () => {
    const scene = new Scene().program(name, 'echo "$1"; echo why >&2; exit 3');
    const result = await scene.system.programs.run(name, ['a b'], {});
    expect(result).toEqual({ outcome: 'failed', stdout: 'a b\n', stderr: 'why\n' });
  });

  test('streams pass through a program whole', async () => {
    const scene = new Scene().program(name, 'cat');
    const [input, output] = [Readable.from(Array(500).fill('x'.repeat(1000))), new PassThrough()];
    const running = scene.system.programs.run(name, [], { input, output }).finally(() => output.end());
    expect([(await text(output)).length, (await running).outcome]).toEqual([500_000, 'ok']);
  });
});
