#!/usr/bin/env node
const { existsSync, writeSync } = require('node:fs');
const { BUNDLE, loadBundle } = require('./load-bundle.js');

if (process.argv.length === 3 && process.argv[2] === '--version') {
  writeSync(1, `${require('../package.json').version}\n`);
} else if (existsSync(BUNDLE)) {
  const isTooling = ['tools', 'sync', 'usage', 'scout'].includes(process.argv[2]);
  loadBundle(isTooling ? 'tooling' : process.stdout.isTTY ? 'wizard' : 'survey').runProcess();
} else {
  console.error('discover: it has not been built yet. Run `npm run build` in its folder, then try again.');
  process.exitCode = 1;
}
