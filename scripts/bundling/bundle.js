import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'esbuild';
import { computedAhead, oneYamlParser, quickStringWidth, withoutTopLevelAwait, yogaWithoutFetch } from './plugins.js';

function licencesOf(root, inputs) {
  const packages = new Set(inputs.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
  const notices = [...packages].sort().map((folder) => {
    const read = (name) => readFileSync(join(root, folder, name), 'utf8');
    const { name, version, license } = JSON.parse(read('package.json'));
    const texts = readdirSync(join(root, folder)).filter((file) => /^(licen[cs]e|thirdpartynotice)/i.test(file));
    return [`${name} ${version} (${license})`, ...texts.map(read)].join('\n\n');
  });
  return notices.join(`\n${'-'.repeat(80)}\n`);
}

/** esbuild leaves regular expressions as they are. Pure ASCII needs no decoding, and takes half the memory. */
function escapeToAscii(path) {
  const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  writeFileSync(path, readFileSync(path, 'utf8').replace(/[\u0080-\uffff]/g, escaped));
}

/** Without the cache that this makes, the command is only slower to start, so a failure does not fail the build. */
function rehearse(root) {
  const home = mkdtempSync(join(tmpdir(), 'discover-build-'));
  const { PATH, SystemRoot } = process.env;
  const { status } = spawnSync(process.execPath, [join(root, 'scripts/bundling/rehearse.js')], {
    cwd: home,
    env: { PATH, SystemRoot, HOME: home, USERPROFILE: home },
    stdio: 'ignore',
    timeout: 60_000,
  });
  rmSync(home, { recursive: true, force: true });
  if (status !== 0) console.error('The start-up cache could not be made. discover works, but starts more slowly.');
}

/** Bundles into one script. A module that is imported lazily is run only when a command asks for it. */
export async function bundle(root) {
  rmSync(join(root, 'dist'), { recursive: true, force: true });
  const inputs = [];
  const { metafile } = await build({
    absWorkingDir: root,
    entryPoints: ['src/cli/process.ts'],
    outfile: 'dist/discover.js',
    bundle: true,
    minify: !process.env.DISCOVER_DEBUG,
    format: 'cjs',
    platform: 'node',
    mainFields: ['module', 'main'],
    target: 'node20',
    supported: { 'dynamic-import': false },
    legalComments: 'none',
    metafile: true,
    define: { 'process.env.NODE_ENV': '"production"', 'import.meta.url': '""' },
    banner: { js: '(function (module, require) {' },
    footer: { js: '})' },
    plugins: [
      withoutTopLevelAwait,
      yogaWithoutFetch,
      quickStringWidth(root),
      oneYamlParser(root),
      computedAhead(/detectors.linguist\.ts$/, inputs),
    ],
    inject: ['./scripts/bundling/quick-text/segmenter.js'],
    logLevel: 'warning',
  });
  writeFileSync(
    join(root, 'dist/THIRD-PARTY-LICENCES.txt'),
    licencesOf(root, [...inputs, ...Object.keys(metafile.inputs)]),
  );
  escapeToAscii(join(root, 'dist/discover.js'));
  rehearse(root);
}
