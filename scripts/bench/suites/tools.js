import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { checkAnswer, timeCommands } from '../measure.js';
import { comparison, grouped } from '../report.js';
import { discover, node, Sandbox } from '../sandbox.js';

const ARTIFACTS = 1000;
const PLACES = ['skills/%/SKILL.md', 'agents/%.md', 'commands/%.md'];
const BODY = 'Read the ticket, make the change and run the tests.\n'.repeat(40);

export async function tools({ runs }) {
  const sandbox = new Sandbox();
  for (let index = 0; index < ARTIFACTS; index++) {
    const name = `chore-${index}`;
    const path = join(sandbox.cwd, '.claude', PLACES[index % PLACES.length].replace('%', name));
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, `---\nname: ${name}\ndescription: Use when chore ${index} is due.\n---\n${BODY}`);
  }
  const command = discover('tools', '--json');
  checkAnswer('artifacts', JSON.parse(await sandbox.output(command)).artifacts.length, ARTIFACTS);
  const [ours, theirs] = await timeCommands(sandbox, runs, [command, node('-e', '0')]);
  return comparison([{ work: `\`tools\` on ${grouped(ARTIFACTS)} artifacts`, ours, beside: '`node -e 0`', theirs }]);
}
