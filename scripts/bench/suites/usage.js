import { join } from 'node:path';
import { checkAnswer, timeCommands } from '../measure.js';
import { comparison, grouped } from '../report.js';
import { CHECKOUT, discover, node, Sandbox } from '../sandbox.js';
import { writeTranscripts } from '../transcripts.js';

export async function usage({ megabytes, dense, runs }) {
  const sandbox = new Sandbox();
  const logs = join(sandbox.home, '.claude');
  const truth = writeTranscripts(logs, sandbox.cwd, megabytes, { dense });
  const commands = [discover('usage', '--json'), node(join(CHECKOUT, 'scripts/bench/parse-every-line.js'), logs)];
  const { sessions, toolCalls, unreadableLines } = JSON.parse(await sandbox.output(commands[0]));
  const calls = Object.values(toolCalls).reduce((total, count) => total + count, 0);
  checkAnswer('sessions', sessions.found, truth.sessions);
  checkAnswer('tool calls', calls, truth.toolCalls);
  checkAnswer('unreadable lines', unreadableLines, 0);
  const [ours, theirs] = await timeCommands(sandbox, runs, commands);
  const work = `\`usage\` on ${grouped(megabytes)} MB of ${dense ? 'short lines' : 'transcripts'}, ${grouped(calls)} calls`;
  return comparison([{ work, ours, beside: '`readline` and `JSON.parse`', theirs }]);
}
