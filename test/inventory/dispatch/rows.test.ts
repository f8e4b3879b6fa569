import { expect, test } from 'vitest';
import { denied, surveyed } from '../../support/command.ts';
import { inRule } from '../../support/platform.ts';
import { Scene } from '../../support/scene.ts';

test('tests that lie beside the code are excepted when their type is excluded', async () => {
  const scene = new Scene({ 'go.mod': 'module m', 'tide/a.go': 'package a', 'tide/a_test.go': 'package a' });
  const { dispatch } = await surveyed(scene, '--exclude', 'tests');
  expect(dispatch).toMatchObject([{ inputs: ['tide/'], except: ['tide/a_test.go'] }]);
  expect(denied(scene)).toContain(`Read(${inRule(scene.project)}/tide/a_test.go)`);
});

test('no agent is sent to a file that the deny rules close', async () => {
  const scene = new Scene({ 'docs/a.md': '# A', 'docs/api.proto': 'service A {}' });
  const { dispatch, availability } = await surveyed(scene, '--exclude', 'docs');
  expect(dispatch).toEqual([]);
  expect(availability.contracts.status).toBe('excluded');
});

test('an off-limits folder inside an input is listed under except', async () => {
  const { dispatch } = await surveyed(new Scene({ 'src/a.go': '', 'src/old/b.go': '' }), '--off-limits', 'src/old');
  expect(dispatch).toMatchObject([{ inputs: ['src/'], except: ['src/old/'], files: 1 }]);
});
