import { existsSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { surveyed, unattended } from '../support/command.ts';
import { needs } from '../support/platform.ts';
import { Scene } from '../support/scene.ts';

const FILES = {
  'app.py': 'x = 1',
  'safe/ledger.proto': 'service Ledger {}',
  'safe/inner/package.json': {},
  '.env': 'K=v',
};

/** The real paths of all that is listed or read from now on. */
function watch(scene) {
  const opened: string[] = [];
  const { files } = scene.system;
  for (const name of ['list', 'read', 'readWhole']) {
    const original = files[name];
    files[name] = (path, ...rest) => {
      opened.push(files.realPath(path) ?? path);
      return original(path, ...rest);
    };
  }
  return opened;
}

test.each(['safe', 'safe\\', 'safe/**', 's*e/', 'door'])(
  'nothing behind %s is opened or named, by any link',
  async (item) => {
    needs('links');
    const scene = new Scene(FILES);
    symlinkSync('safe', join(scene.project, 'door'));
    symlinkSync('safe/ledger.proto', join(scene.project, 'api.proto'));
    symlinkSync('safe/inner/package.json', join(scene.project, 'package.json'));
    const opened = watch(scene);
    expect((await surveyed(scene, '--off-limits', item, '--add', 'door/inner')).contracts).toEqual([]);
    expect(opened).toContain(scene.project);
    expect(opened.filter((path) => /\/safe(\/|$)|\.env$/.test(path))).toEqual([]);
    expect(scene.read('inventory.md') + scene.read('inventory.json')).not.toMatch(/ledger|inner/);
  },
);

test('what an earlier run knew of a folder is not named once the folder is marked', async () => {
  const scene = new Scene({ ...FILES, 'safe/gone/a.go': 'package a' });
  await surveyed(scene, '--off-limits', 'safe/inner', '--off-limits', 'safe/ledger.*x', '--add', 'safe/gone');
  rmSync(join(scene.project, 'safe/gone'), { recursive: true });
  const { stdout, stderr } = await unattended(scene, '--off-limits', 'safe');
  const written = ['inventory.md', 'inventory.json', 'claude-settings.json'].map((name) => scene.read(name));
  expect([stdout, stderr, ...written].join()).not.toMatch(/ledger|inner|gone/);
});

test.each(['.git', '.g*'])('git is not run when %s is off-limits', async (item) => {
  const scene = new Scene(FILES).commit();
  scene.program('git', `touch '${scene.root}/ran'`);
  expect((await surveyed(scene, '--off-limits', item)).availability['git-history'].status).toBe('excluded');
  expect(existsSync(join(scene.root, 'ran'))).toBe(false);
});

test('an off-limits port is left alone, even if --ports names it', async () => {
  const scene = new Scene(FILES);
  const { port, requests } = await scene.serve({ '/health': 'ok' });
  scene.running({ port });
  const { services } = await surveyed(scene, '--ports', `${port}`, '--off-limits', `127.0.0.1:${port}`);
  expect([services.listening, requests]).toEqual([[], []]);
});

test('a typo earns a warning', async () => {
  expect((await unattended(new Scene(FILES), '--off-limits', 'sage/')).stderr).toContain('"sage/" matches nothing');
});

test("with .git and .claude off-limits, neither the survey nor the project's tooling opens anything in them", async () => {
  const scene = new Scene({ 'a.js': '1\n', '.claude/skills/pay/SKILL.md': '---\ndescription: Pays\n---\n' }).commit();
  const paths = watch(scene);
  await surveyed(scene, '--off-limits', '.git', '--off-limits', '.claude');
  expect(paths).toContainEqual(expect.stringContaining('a.js'));
  expect(paths.filter((path) => /project.\.(git|claude)\b./.test(path))).toEqual([]);
});

test('the list of changes does not give away a name that came from a folder now marked', async () => {
  const scene = new Scene({ 'app.py': 'x = 1', 'safe/package.json': { name: 'ledger' } });
  expect((await surveyed(scene)).target.name).toBe('ledger');
  const { status, stdout } = await unattended(scene, '--check', '--off-limits', 'safe');
  expect(status).toBe(1);
  expect(stdout).not.toContain('ledger');
});
