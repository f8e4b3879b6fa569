import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { launchOpenCode } from '../../../src/agents/opencode/launcher.ts';
import { aLaunch } from '../../support/agent-launch.ts';
import { Scene } from '../../support/scene.ts';

const restrictions = [{ kind: 'host', host: 'wiki.example.test' }];

test('the plugin refuses a call that gives an off-limits address', async () => {
  const { system, root } = new Scene();
  const { files } = launchOpenCode(system, aLaunch({ restrictions }));
  writeFileSync(join(root, 'plugin.mjs'), files['opencode-boundary.mjs'] ?? '');
  const hooks = await (await import(join(root, 'plugin.mjs'))).Boundary();
  const call = (args) => hooks['tool.execute.before']({}, { args });

  await expect(call({ url: 'https://WIKI.example.test/a' })).rejects.toThrow('off-limits');
  await expect(call({ command: 'curl -s wiki.example.test' })).rejects.toThrow('off-limits');
  await expect(call({ command: 'grep -r wiki.example.test src' })).resolves.toBeUndefined();
});

test("the user's settings are kept, and in the copy the target's are switched off", () => {
  const { system, env } = new Scene();
  env.OPENCODE_CONFIG_CONTENT = '{ "model": "a/b", "plugin": ["mine"], "permission": "ask" }';
  const start = launchOpenCode(system, aLaunch({ restrictions, isInPlace: false, prompt: 'Begin.' }));
  expect(JSON.parse(start.env.OPENCODE_CONFIG_CONTENT ?? '')).toMatchObject({
    model: 'a/b',
    plugin: ['mine', expect.stringContaining('opencode-boundary.mjs')],
    permission: { '*': 'ask' },
  });
  expect(start).toMatchObject({ args: ['--prompt=Begin.'], env: { OPENCODE_DISABLE_PROJECT_CONFIG: '1' } });
});

test('a launch that would drop the plugin is refused', () => {
  expect(() => launchOpenCode(new Scene().system, aLaunch({ restrictions, args: ['run', '--pure'] }))).toThrow(
    'without --pure',
  );
});
