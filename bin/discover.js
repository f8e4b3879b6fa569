#!/usr/bin/env node
try {
  await import('../dist/main.js');
} catch (error) {
  if (error?.code !== 'ERR_MODULE_NOT_FOUND') throw error;
  console.error('discover: it has not been built yet. Run `npm run build` in its folder, then try again.');
  process.exitCode = 1;
}
