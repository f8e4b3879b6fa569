import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { REPOSITORY, Scene } from '../support/scene.ts';

/** Runs a program that has the built package installed. */
function run(scene, program) {
  mkdirSync(join(scene.root, 'node_modules'));
  symlinkSync(REPOSITORY, join(scene.root, 'node_modules/discover-wizard'), 'junction');
  scene.write({ 'use.mjs': program }, scene.root);
  const env = { ...scene.env, PATH: scene.bin };
  return execFileSync(process.execPath, [join(scene.root, 'use.mjs')], { cwd: scene.project, env, encoding: 'utf8' });
}

test('the example in the docs works', () => {
  const [, example] = /```js\n(.*?)```/s.exec(readFileSync(join(REPOSITORY, 'docs/library.md'), 'utf8'));
  const scene = new Scene({ 'src/a.py': 'x = 1', 'vendor/b.py': 'y = 2' });
  expect(run(scene, example)).toBe('P0 Source code (structured) src/\n');
});

test('the other commands are functions too, and an aborted call rejects', () => {
  const program = `
    import { scout, survey, sync, tools, usage } from 'discover-wizard';
    const aborted = await survey({ services: false, signal: AbortSignal.abort() }).catch(({ name }) => name);
    console.log((await tools()).artifacts[0].name, (await sync()).inSync, (await usage()).sessions.found,
      (await scout({ task: 'draw an owl' })).id, aborted);`;
  const scene = new Scene({
    '.claude/skills/owls/SKILL.md': '---\nname: owls\ndescription: Use when drawing an owl\n---\n',
  });
  expect(run(scene, program)).toBe('owls false 0 owls AbortError\n');
});
