#!/usr/bin/env node
// Plays Claude Code for the pictures: it names some of its brief's files, one by one, and writes a finding.
const { existsSync, readFileSync, statSync, writeFileSync } = require('node:fs');
const { setTimeout: pause } = require('node:timers/promises');

const say = (event) => console.log(JSON.stringify(event));

async function study(output) {
  const named = [...readFileSync(0, 'utf8').matchAll(/`([^`\n]+)`/g)].map(([, path]) => path);
  const files = named.filter((path) => !/^[./]/.test(path) && existsSync(path) && statSync(path).isFile());
  const total = { input_tokens: 0, output_tokens: 0 };
  for (const [turn, path] of files.slice(0, 12).entries()) {
    const usage = { input_tokens: 2000 + Math.round(statSync(path).size / 4), output_tokens: 120 };
    for (const kind of Object.keys(total)) total[kind] += usage[kind];
    const content = [{ type: 'tool_use', name: 'Read', input: { file_path: path } }];
    say({ type: 'assistant', message: { id: `turn-${turn}`, content, usage } });
    await pause(700);
  }
  writeFileSync(
    output,
    `# ${process.env.DISCOVER_PACKET}\n\nA stand-in for an agent listed ${files.length} files here.\n`,
  );
  say({ type: 'result', subtype: 'success', is_error: false, usage: total });
}

if (process.env.DISCOVER_OUTPUT) study(process.env.DISCOVER_OUTPUT);
