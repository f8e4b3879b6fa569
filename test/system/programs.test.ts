import { expect, test } from 'vitest';
import { Scene } from '../support/scene.ts';

test.each([false, true])('a stopped program leaves no child or listener (plainly: %s)', async (spawnsPlainly) => {
  const scene = new Scene().program('slow', 'sleep 600; echo late');
  const listeners = process.listenerCount('exit');
  const { outcome } = await scene.system.programs.run('slow', [], { seconds: 0.1, spawnsPlainly });
  expect([outcome, process.listenerCount('exit')]).toEqual(['timed-out', listeners]);
});
