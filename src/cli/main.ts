import manifest from '../../package.json' with { type: 'json' };

// Answered before anything else is loaded.
if (process.argv.length === 3 && process.argv[2] === '--version') process.stdout.write(`${manifest.version}\n`);
else await (await import('./process.ts')).runProcess();
