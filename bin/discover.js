#!/usr/bin/env node
const { existsSync, writeSync } = require('node:fs');
const { BUNDLE, loadBundle } = require('./load-bundle.js');

const args = process.argv.slice(2);
const hasFlag = (...flags) => args.some((arg) => flags.includes(arg));

/** Runs of one use need much the same code, so each use has its own cache of it. */
function useOf() {
  if (args[0] === 'help' || hasFlag('--help', '-h', '--version', '-V')) return 'help';
  if (hasFlag('--mcp')) return 'mcp';
  if (/^(tools|sync|usage|scout|make|launch|run|status|diff|apply|discard|mcp)$/.test(args[0])) return args[0];
  return process.stdout.isTTY && !hasFlag('--yes', '-y', '--json') ? 'wizard' : 'survey';
}

if (args.length === 1 && args[0] === '--version') {
  writeSync(1, `${require('../package.json').version}\n`);
} else if (existsSync(BUNDLE)) {
  const use = useOf();
  const { runProcess, save } = loadBundle(use);
  // A run that was refused (2) or interrupted has compiled little. The wizard has compiled most by its first frame.
  process.on('exit', (status) => (use === 'wizard' ? status !== 2 : status < 2) && save());
  runProcess();
} else {
  console.error('discover: it has not been built yet. Run `npm run build` in its folder, then try again.');
  process.exitCode = 1;
}
