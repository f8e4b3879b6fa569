// Installs and builds whatever is missing or stale. It runs before any dependency exists, so it imports only Node.
import { spawnSync } from 'node:child_process';
import { existsSync, lstatSync, mkdirSync, readdirSync, realpathSync, statSync, unlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = dirname(dirname(fileURLToPath(import.meta.url)));
const modified = (path) => statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

function install() {
  // `npm install -g <git url>` hands its --global down to us, so the location is spelled out.
  const flags = ['--global=false', '--location=project', '--prefix=.', '--include=dev', '--ignore-scripts'];
  const { status } = spawnSync('npm', ['install', ...flags, '--no-save', '--no-audit', '--no-fund'], {
    cwd: root,
    stdio: ['ignore', 2, 2],
    shell: process.platform === 'win32',
  });
  if (status === 0) return;
  console.error('Installing the dependencies failed. Mend what npm reported above, then run the command again.');
  process.exit(1);
}

function isStale() {
  const sources = ['src', 'scripts'].flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true }).map((name) => join(folder, name)),
  );
  const built = modified('dist/discover.js');
  return [...sources, 'package.json', 'package-lock.json'].some((path) => modified(path) > built);
}

// A global install from git leaves a link to npm's temporary clone in the very place where npm unpacks next.
function dropLinkToTemporaryClone() {
  const { npm_config_global_prefix: prefix, npm_package_name: name, _PACOTE_NO_PREPARE_: firstRun } = process.env;
  if (!prefix || !name || firstRun || !/[\\/]git-clone[^\\/]*$/.test(root)) return;
  const link = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', name);
  if (!existsSync(link) || !lstatSync(link).isSymbolicLink() || realpathSync(link) !== realpathSync(root)) return;
  unlinkSync(link);
  mkdirSync(link);
}

const forced = process.argv.includes('--force');
const withLibrary = !process.argv.includes('--command');
const lockIsNewer = modified('package-lock.json') > modified('node_modules/.package-lock.json') + 2000;
if (!existsSync(join(root, 'node_modules/esbuild')) || (lockIsNewer && !forced)) install();
if (forced || isStale() || (withLibrary && !modified('dist/index.js')))
  await (await import('./bundling/bundle.js')).bundle(root, { withLibrary });
dropLinkToTemporaryClone();
