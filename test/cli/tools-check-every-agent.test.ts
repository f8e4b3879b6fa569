import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { discover } from '../support/command.ts';
import { Scene } from '../support/scene.ts';

const listing = async (scene) => JSON.parse((await discover(scene, 'tools', '--json')).stdout);
const faults = async (scene) => (await listing(scene)).findings.filter(({ fails }) => fails);
const git = (scene, ...words) => execFileSync('git', words, { cwd: scene.project, stdio: 'ignore' });
const pretty = (data) => JSON.stringify(data, null, 2);
const server = (declared) => pretty({ mcpServers: { db: declared } });
const token = createHash('sha1').update('made up').digest('hex');

test.each([
  ['.mcp.json', server({ command: 'npx', args: ['-y', 'tsx', 'tools/run.js'] }), 8],
  ['.kiro/settings/mcp.json', server({ command: 'node', args: ['run.js'], cwd: 'tools' }), 6],
  ['.vscode/mcp.json', pretty({ servers: { db: { command: `\${workspaceFolder}/tools/run.js` } } }), 4],
  ['opencode.json', pretty({ mcp: { db: { command: ['node', 'tools/run.js'] } } }), 6],
  ['.codex/config.toml', '[mcp_servers.db]\ncommand = "node"\nargs = ["tools/run.js"]\n', 3],
  ['.codex/config.toml', '[[hooks.Stop]]\n[[hooks.Stop.hooks]]\ncommand = "node tools/run.js"\n', 3],
  ['.cursor/hooks.json', pretty({ hooks: { stop: [{ command: './tools/run.js' }] } }), 5],
  ['.github/hooks/a.json', pretty({ hooks: { sessionStart: [{ bash: './run.js', cwd: 'tools' }] } }), 5],
  [
    '.gemini/settings.json',
    pretty({ hooks: { AfterTool: [{ hooks: [{ command: '$GEMINI_PROJECT_DIR/tools/run.js' }] }] } }),
    7,
  ],
])('a script that %s runs is a fault until it is there', async (path, text, line) => {
  const scene = new Scene({ [path]: text });
  expect(await faults(scene)).toMatchObject([
    { path, line, message: 'The script tools/run.js does not exist.', mend: 'Restore it, or correct the path.' },
  ]);
  scene.write({ 'tools/run.js': '' });
  expect(await faults(scene)).toEqual([]);
});

test.each([
  { command: 'npx', args: ['-y', 'chart.js'] },
  { command: 'uv', args: ['--directory', 'db', 'run', 'main.py'] },
  { command: 'node', args: ['out/main.js'] },
  { command: 'node', args: ['module/main.js'] },
  { command: 'node', args: ['/in/a/container.js'] },
  { command: 'node', args: ['gone.js'], disabled: true },
  { command: 'db', env: { API_KEY: `\${API_KEY}`, DB_TOKEN: 'your-token-here', PROJECT_ID: token } },
])('nothing is said of the server %j', async (declared) => {
  const scene = new Scene({
    '.cursor/mcp.json': server(declared),
    '.gitignore': 'out/\n',
    '.gitmodules': '\tpath = module\n',
  });
  git(scene, 'init');
  expect(await faults(scene)).toEqual([]);
});

test.each(['.claude', '.agents', '.github', '.windsurf'])('a skill in %s needs a description', async (folder) => {
  const path = `${folder}/skills/mute/SKILL.md`;
  expect(await faults(new Scene({ [path]: '---\nname: mute\n---\nDo it.\n' }))).toMatchObject([{ path, line: 1 }]);
});

test.each([
  ['.mcp.json', server({ command: 'db', args: ['--api-key', token] }), ':7: mcpServers.db.args.--api-key'],
  [
    '.codex/config.toml',
    `[mcp_servers.db]\ncommand = "db"\nenv = { DB_TOKEN = "${token}" }\n`,
    ':3: mcp_servers.db.env.DB_TOKEN',
  ],
])('a token in %s is named and not shown', async (path, text, said) => {
  const { status, stdout } = await discover(new Scene({ [path]: text }), 'tools', '--check');
  expect(status).toBe(1);
  expect(stdout).toContain(path + said);
  expect(stdout).not.toContain(token);
});

test('a token in local settings is fine until git tracks them', async () => {
  const scene = new Scene({ '.claude/settings.local.json': { env: { DB_TOKEN: token } } });
  git(scene, 'init');
  expect(await faults(scene)).toEqual([]);
  git(scene, 'add', '--force', '.claude');
  expect(await faults(scene)).toMatchObject([{ kind: 'shared-secret' }]);
});

test("Codex's agents in TOML and Cursor's unquoted globs get no warning", async () => {
  const scene = new Scene({
    '.codex/agents/a.toml': 'name = "critic"\ndescription = "Reviews"\ndeveloper_instructions = "Review."\n',
    '.cursor/rules/a.mdc': '---\ndescription: Types\nglobs: **/*.ts,*.tsx\n---\nBe strict.\n',
  });
  expect((await listing(scene)).artifacts).toMatchObject([
    { name: 'critic', description: 'Reviews', warnings: [] },
    { description: 'Types', warnings: [] },
  ]);
});
