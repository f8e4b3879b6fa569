// Makes up transcripts in Claude Code's format: mostly large tool results among many small records, or, if
// dense, small records alone.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const WORDS = 'cart order price user token queue cache route model index parse render retry limit stock'.split(' ');
const TOOL_WEIGHTS = { Bash: 40, Read: 20, Grep: 12, Edit: 12, TodoWrite: 6, Write: 3, Glob: 3, WebFetch: 1, Skill: 1 };
const TOOLS = Object.entries({ ...TOOL_WEIGHTS, Agent: 1, mcp__tracker__get_issue: 1 }).flatMap(([tool, weight]) =>
  Array(weight).fill(tool),
);
const ERRORS = [
  'Exit code 1\nFAIL src/cart.test.ts',
  'Exit code 2\nsrc/order.ts(4,1): error TS2304: Cannot find name',
  'Exit code 127\nbash: just: command not found',
  "The user doesn't want to proceed with this tool use.",
  '<tool_use_error>File has not been read yet.</tool_use_error>',
];
const LARGEST_TEXT = 400_000;
/** Dense logs have texts of this share of the length, which makes a line about 600 bytes. */
const DENSE_SCALE = 0.15;

class Dice {
  state = 1;
  serial = 0;

  constructor(textScale) {
    this.textScale = textScale;
    const line = () =>
      this.pick([
        `import { ${this.word()} } from "./${this.word()}.js";`,
        `  const ${this.word()} = await ${this.word()}.${this.word()}(${this.below(500)}, options);`,
        `  // The ${this.word()} is checked before its ${this.word()} → see ${this.word()} for the reason.`,
        `\tif (!${this.word()}) throw new Error("no ${this.word()}");`,
        `  return ${this.word()}.filter((item) => item.${this.word()} !== undefined);`,
        '}',
      ]);
    this.source = Array.from({ length: 30_000 }, line).join('\n');
  }

  fraction() {
    this.state ^= this.state << 13;
    this.state ^= this.state >>> 17;
    this.state ^= this.state << 5;
    return (this.state >>> 0) / 2 ** 32;
  }

  below(limit) {
    return Math.floor(this.fraction() * limit);
  }

  pick(items) {
    return items[this.below(items.length)];
  }

  word() {
    return this.pick(WORDS);
  }

  uuid() {
    const hex = (value, length) => value.toString(16).padStart(length, '0');
    return `${hex(this.below(2 ** 32), 8)}-${hex(this.below(2 ** 16), 4)}-4000-8000-${hex(this.serial++, 12)}`;
  }

  /** Of a log-normal length, so that a few texts are far longer than the median. */
  text(median) {
    const normal = Math.sqrt(-2 * Math.log(this.fraction())) * Math.cos(2 * Math.PI * this.fraction());
    const length = Math.min(Math.ceil(median * this.textScale * Math.exp(1.3 * normal)), LARGEST_TEXT);
    const start = this.below(this.source.length - length);
    return this.source.slice(start, start + length);
  }
}

function shellCommand(dice, project) {
  const [a, b, n] = [dice.word(), dice.word(), dice.below(900)];
  return dice.pick([
    'git status --short',
    `npm test -- ${a}`,
    `ls -la src/${a}`,
    `npx prettier --write src/${a}/${b}.ts`,
    `cd ${project}/${a} && npm run build 2>&1 | tail -${n}`,
    `grep -rn "${a}.${b}" src --include='*.ts' | head -${n}`,
    `git add src/${a} && git commit -m "$(cat <<'EOF'\nMend the ${a} of ${b}\n\nIt broke at ${n}.\nEOF\n)"`,
    `CI=1 timeout ${n} npx vitest run test/${a}/${b}.test.ts 2>&1 | grep -E 'FAIL|Error'`,
    `gh pr view ${n} --json title,state | jq -r '.state'; git log --oneline -${n}`,
    `for file in src/${a}/*.ts; do wc -l "$file"; done | sort -n`,
    `docker compose logs ${a} --tail ${n} || echo "no ${b}"`,
  ]);
}

/** A call's input, and the median size of its result. */
function callOf(dice, tool, project) {
  const file_path = `${project}/src/${dice.word()}/${dice.word()}.ts`;
  const calls = {
    Bash: () => [{ command: shellCommand(dice, project), description: `Check the ${dice.word()}` }, 500],
    Read: () => [{ file_path }, 3500],
    Edit: () => [{ file_path, old_string: dice.text(150), new_string: dice.text(250) }, 150],
    Write: () => [{ file_path, content: dice.text(2500) }, 80],
    Skill: () => [{ skill: dice.word() }, 40],
    Agent: () => [{ subagent_type: 'Explore', prompt: dice.text(600) }, 2500],
  };
  return calls[tool]?.() ?? [{ pattern: dice.word(), path: project }, 400];
}

function transcript(dice, calls, { project, sessionId, start, isSidechain }) {
  const lines = [];
  let parentUuid = null;
  const add = (type, body, after) => {
    const uuid = dice.uuid();
    const timestamp = new Date(start + lines.length * 4000).toISOString();
    const head = { parentUuid, isSidechain, userType: 'external', cwd: project, sessionId, version: '2.1.63' };
    lines.push(JSON.stringify({ ...head, gitBranch: 'main', type, ...body, uuid, timestamp, ...after }));
    parentUuid = uuid;
  };
  const reply = (block) => {
    const usage = { input_tokens: 3, cache_read_input_tokens: dice.below(90_000), output_tokens: dice.below(900) };
    const id = `msg_${dice.uuid().slice(-24)}`;
    add('assistant', {
      message: { id, type: 'message', role: 'assistant', content: [block], stop_reason: null, usage },
    });
  };
  for (let index = 0; index < calls; index++) {
    if (index % 8 === 0) {
      lines.push(JSON.stringify({ type: 'file-history-snapshot', messageId: dice.uuid(), isSnapshotUpdate: false }));
      add('user', { message: { role: 'user', content: dice.text(150) } });
    }
    if (dice.below(2)) reply({ type: 'thinking', thinking: dice.text(400) });
    if (dice.below(2)) reply({ type: 'text', text: dice.text(150) });
    const name = dice.pick(TOOLS);
    const id = `toolu_${dice.uuid().replaceAll('-', '').slice(-24)}`;
    const [input, median] = callOf(dice, name, project);
    reply({ type: 'tool_use', id, name, input });
    for (let ticks = name === 'Bash' ? dice.below(4) : 0; ticks > 0; ticks--)
      add('progress', { data: { type: 'bash_progress', output: dice.text(80), fullOutput: dice.text(300) } });
    if (dice.below(3))
      add('progress', { data: { type: 'hook_progress', hookEvent: 'PostToolUse', command: './tidy' } });
    const is_error = dice.below(25) === 0;
    const content = is_error ? `${dice.pick(ERRORS)}\n${dice.text(300)}` : dice.text(median);
    const result = { tool_use_id: id, type: 'tool_result', content, is_error };
    const toolUseResult = name === 'Edit' ? { ...input, originalFile: dice.text(5000) } : { stdout: content };
    add('user', { message: { role: 'user', content: [result] } }, { toolUseResult });
  }
  return Buffer.from(`${lines.join('\n')}\n`);
}

/** The same arguments always give the same files. Returns how many sessions and tool calls they hold. */
export function writeTranscripts(configFolder, project, megabytes, { dense = false } = {}) {
  const dice = new Dice(dense ? DENSE_SCALE : 1);
  const folder = join(configFolder, 'projects', project.replace(/[^A-Za-z0-9]/g, '-'));
  const totals = { sessions: 0, toolCalls: 0 };
  let written = 0;
  while (written < megabytes * 2 ** 20) {
    const session = { project, sessionId: dice.uuid(), start: Date.UTC(2026, 0, 1) + totals.sessions++ * 600_000 };
    const write = (name, calls, isSidechain) => {
      const bytes = transcript(dice, calls, { ...session, isSidechain });
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), bytes);
      written += bytes.length;
      totals.toolCalls += calls;
    };
    write(`${session.sessionId}.jsonl`, 2 + dice.below(dice.pick([20, 80, 400])), false);
    if (dice.below(3) === 0) write(`${session.sessionId}/subagents/agent-a1.jsonl`, 5 + dice.below(40), true);
  }
  return totals;
}
