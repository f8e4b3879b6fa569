import { spawnSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { REPOSITORY, Scene } from '../support/scene.ts';

/** A project that has the package, and nothing else, installed. */
function consumer(files) {
  const scene = new Scene(files);
  for (const part of ['package.json', 'bin', 'dist'])
    cpSync(join(REPOSITORY, part), join(scene.project, 'node_modules/discover-wizard', part), { recursive: true });
  return (...args) => {
    const options = { cwd: scene.project, env: scene.env, encoding: 'utf8' };
    const { status, stdout, stderr } = spawnSync(process.execPath, args, options);
    return { status, output: stdout + stderr };
  };
}

test('importing the library adds no listener and no global, and the other files can still be reached', () => {
  const node = consumer({
    'use.mjs': `
      import { deepEqual } from 'node:assert';
      import { createRequire } from 'node:module';
      const state = () => [Reflect.ownKeys(globalThis), process.eventNames(), process.emit, Intl.Segmenter];
      const before = state();
      const { survey } = await import('discover-wizard');
      deepEqual(state(), before);
      for (const file of ['package.json', 'bin/discover.js']) createRequire(import.meta.url).resolve('discover-wizard/' + file);
      console.log(typeof survey);`,
  });
  expect(node('use.mjs')).toEqual({ status: 0, output: 'function\n' });
});

test.each([
  ['nodenext', 'nodenext'],
  ['preserve', 'bundler'],
])('the types stand alone, with module %s', (module, moduleResolution) => {
  const node = consumer({
    'tsconfig.json': { compilerOptions: { module, moduleResolution, strict: true, noEmit: true, types: [] } },
    'use.mts': `
      import { survey } from 'discover-wizard';
      const inventory = await survey({ target: '.' });
      export const name: string = inventory.target.name;
      // @ts-expect-error
      export const count: number = inventory.languages;`,
  });
  expect(node(join(REPOSITORY, 'node_modules/typescript/bin/tsc'))).toEqual({ status: 0, output: '' });
});
