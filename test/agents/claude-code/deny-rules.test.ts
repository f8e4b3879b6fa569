import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { denied, surveyed, unattended } from '../../support/command.ts';
import { inRule } from '../../support/platform.ts';
import { Scene } from '../../support/scene.ts';

test('each kind of exclusion becomes rules, and the closing lines name their file', async () => {
  const scene = new Scene({ 'pages/[slug]/a.ts': '', 'k.pem': '' });
  const items = ['pages/[slug]', '*.{pem,crt}', 'https://office.example.test/a', 'port:6379'];
  const { stdout } = await unattended(scene, ...items.flatMap((item) => ['--off-limits', item]));
  const root = inRule(scene.project);
  expect(denied(scene)).toEqual(
    expect.arrayContaining([
      `Read(${root}/pages/[[]slug]/**)`,
      `Edit(${root}/pages/[[]slug]/**)`,
      `Read(${root}/**/*.crt)`,
      'WebFetch(domain:office.example.test)',
      'Bash(*localhost:6379/*)',
    ]),
  );
  expect(stdout).toContain('claude-settings.json');
});

test('a path marked before it existed is denied as what it became', async () => {
  const scene = new Scene();
  await surveyed(scene, '--off-limits', './folder', '--off-limits', './file/');
  await surveyed(scene.write({ 'folder/a.go': '', file: '' }));
  expect(denied(scene)).toEqual(
    expect.arrayContaining([`Read(${inRule(scene.project)}/folder/**)`, `Read(${inRule(scene.project)}/file)`]),
  );
});

test('excluding the source denies the code and leaves the tests', async () => {
  const scene = new Scene().withFixture('ferry');
  await surveyed(scene, '--exclude', 'source');
  expect(denied(scene)).toContain(`Read(${inRule(scene.project)}/src/**)`);
  expect(denied(scene).join()).not.toContain('/project/test');
});

test('the settings go when the last exclusion does', async () => {
  const scene = new Scene();
  await surveyed(scene, '--off-limits', 'port:1');
  await surveyed(scene.write({ 'decisions.json': { formatVersion: 1, target: '../project' } }, scene.workspace));
  expect(readdirSync(scene.workspace).sort()).toEqual(['decisions.json', 'inventory.json', 'inventory.md']);
});

test("the settings turn the sandbox on, close no longer port, and allow for git's own options", async () => {
  const scene = new Scene();
  await surveyed(scene, '--off-limits', 'port:4567', '--exclude', 'git-history');
  expect(JSON.parse(scene.read('claude-settings.json')).sandbox).toMatchObject({
    enabled: true,
    failIfUnavailable: true,
  });
  expect(denied(scene)).toEqual(
    expect.arrayContaining(['Bash(*localhost:4567)', 'Bash(git -* log *)', 'Bash(git reflog *)']),
  );
  expect(denied(scene)).not.toContain('Bash(*localhost:4567*)');
});
