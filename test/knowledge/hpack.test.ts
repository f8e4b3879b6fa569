import { expect, test } from 'vitest';
import { scanScene } from '../support/scan.ts';
import { Scene } from '../support/scene.ts';

test.each([
  ['a list with comments', ' # all of them\n- base >= 4\n# the store\n- "hasql"'],
  ['one line', ' [base >= 4, hasql]'],
  ['a table', '\n  base: ">= 4"\n  hasql: ">= 1"'],
  ['a list of tables', '\n- base\n- name: hasql\n  version: ">= 1"'],
])('the dependencies of package.yaml are read from %s', async (_, list) => {
  const { findings } = await scanScene(
    new Scene({ 'package.yaml': `name: shop\nghc-options: -Wall\ndependencies:${list}\n` }),
  );
  expect(findings.manifests.map((manifest) => manifest.runtimeDependencies)).toEqual([['base', 'hasql']]);
});
