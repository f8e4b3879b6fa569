// The plain way to read transcripts, which `discover usage` is measured against. Prints the number of tool calls.
import { createReadStream, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

const [folder] = process.argv.slice(2);
let calls = 0;
for (const name of readdirSync(folder, { recursive: true }).filter((path) => path.endsWith('.jsonl'))) {
  const lines = createInterface({ input: createReadStream(join(folder, name)), crlfDelay: Number.POSITIVE_INFINITY });
  for await (const line of lines) {
    const content = JSON.parse(line).message?.content;
    if (Array.isArray(content)) for (const { type } of content) if (type === 'tool_use') calls++;
  }
}
console.log(calls);
