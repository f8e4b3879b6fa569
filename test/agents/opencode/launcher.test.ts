import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { launchOpenCode } from '../../../src/agents/opencode/launcher.ts';
import { aLaunch, closedPaths } from '../../support/agent-launch.ts';
import { Scene } from '../../support/scene.ts';

test.skipIf(process.platform === 'win32')(
  'the plugin refuses closed paths, and takes them out of a search',
  async () => {
    const { system, project, root } = new Scene({ 'private/a.txt': '' });
    symlinkSync('private', join(project, 'link'));
    const { files } = launchOpenCode(
      system,
      aLaunch({ cwd: project, restrictions: closedPaths(`${project}/private/`) }),
    );
    writeFileSync(join(root, 'plugin.mjs'), files['opencode-boundary.mjs'] ?? '');
    const hooks = await (await import(join(root, 'plugin.mjs'))).Boundary();
    const call = (tool, args) => hooks['tool.execute.before']({ tool }, { args });

    await expect(call('write', { filePath: 'link/new.txt' })).rejects.toThrow('off-limits');
    await expect(call('apply_patch', { patchText: '*** Update File: private/a.txt' })).rejects.toThrow('off-limits');
    await expect(call('bash', { command: 'cat private/a.txt' })).rejects.toThrow('off-limits');
    await expect(call('write', { filePath: 'privateer/a.md', content: 'private/a.txt' })).resolves.toBeUndefined();

    const result = {
      output: `Found 2 matches\n${project}/private/a.txt:\n  Line 1: x\n\n${project}/b.txt:\n  Line 1: x`,
    };
    await hooks['tool.execute.after']({ tool: 'grep' }, result);
    expect(result.output).toBe(`${project}/b.txt:\n  Line 1: x`);
  },
);

test("the user's settings are kept, and in the copy the target's are switched off", () => {
  const { system, env } = new Scene();
  env.OPENCODE_CONFIG_CONTENT = '{ "model": "a/b", "plugin": ["mine"], "permission": "ask" }';
  const start = launchOpenCode(system, aLaunch({ isInPlace: false, prompt: 'Begin.' }));
  expect(JSON.parse(start.env.OPENCODE_CONFIG_CONTENT ?? '')).toMatchObject({
    model: 'a/b',
    plugin: ['mine', expect.stringContaining('opencode-boundary.mjs')],
    permission: { '*': 'ask' },
  });
  expect(start).toMatchObject({ args: ['--prompt=Begin.'], env: { OPENCODE_DISABLE_PROJECT_CONFIG: '1' } });
});

test('a launch that would drop the plugin is refused', () => {
  expect(() => launchOpenCode(new Scene().system, aLaunch({ args: ['run', '--pure'] }))).toThrow('without --pure');
});
