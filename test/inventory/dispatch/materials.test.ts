import { expect, test } from 'vitest';
import { surveyed } from '../../support/command.ts';
import { Scene } from '../../support/scene.ts';

test.each([
  [{ bin: 'a.js' }, 'available', ['Runtime (CLI)']],
  [{ main: 'a.js' }, 'unavailable', []],
])('a package with %o and no start script: its runtime is %s', async (entry, status, labels) => {
  const scene = new Scene({ 'package.json': { name: 'kiln', ...entry }, 'a.js': '1\n' });
  const { availability, dispatch } = await surveyed(scene);
  expect(availability.runtime.status).toBe(status);
  expect(dispatch.filter(({ sourceType }) => sourceType === 'runtime').map(({ label }) => label)).toEqual(labels);
});
