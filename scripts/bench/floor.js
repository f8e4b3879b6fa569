// The least that a survey could do: list a tree, and read the start of each source file.
import { closeSync, openSync, readdirSync, readSync } from 'node:fs';

const SOURCE = /\.([ch](pp|xx)?|cc|hh|cs|go|java|kt|[cm]?[jt]sx?|php|py|rb|rs|sh|swift)$/;
const head = Buffer.allocUnsafe(4096);

const folders = [process.argv[2]];
for (const folder of folders) {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = `${folder}/${entry.name}`;
    if (entry.isDirectory() && entry.name !== '.git' && entry.name !== 'node_modules') folders.push(path);
    if (!entry.isFile() || !SOURCE.test(entry.name)) continue;
    const handle = openSync(path);
    readSync(handle, head);
    closeSync(handle);
  }
}
