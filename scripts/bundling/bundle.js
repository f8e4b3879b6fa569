import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import {
  computedAhead,
  oneYamlParser,
  quickSegmenter,
  quickStringWidth,
  undiciWithoutGlobal,
  withoutTopLevelAwait,
  yogaWithoutFetch,
  zodWithoutGlobals,
} from './plugins.js';

const COMMON = {
  bundle: true,
  minify: !process.env.DISCOVER_DEBUG,
  platform: 'node',
  mainFields: ['module', 'main'],
  target: 'node20',
  legalComments: 'none',
  metafile: true,
  logLevel: 'warning',
};

/** The scanner takes milliseconds to start, and most surveys meet no word for it to judge. */
const scannerOnFirstUse = {
  name: 'scanner-on-first-use',
  setup(bundler) {
    bundler.onResolve({ filter: /^@secretlint\// }, ({ path, namespace, resolveDir }) =>
      namespace === 'file' ? { path, namespace: 'on-first-use', pluginData: resolveDir } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: 'on-first-use' }, ({ path, pluginData }) => ({
      contents: `export const rules = new Proxy([], { get: (_, name) => require('${path}').rules[name] });`,
      resolveDir: pluginData,
    }));
  },
};

const commonPlugins = (inputs) => [oneYamlParser, scannerOnFirstUse, computedAhead(/detectors.linguist\.ts$/, inputs)];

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
function escapeToAscii(code) {
  return code.replace(/[\u0080-\uffff]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

// A third of the code. In the script, it would cost every command a twentieth of a small survey's time.
const SELDOM_USED = {
  undici: ['undici'],
  beautify: ['js-beautify'],
  mcp: ['zod', '@modelcontextprotocol/server', '@modelcontextprotocol/server/stdio'],
};

const seldomUsedApart = {
  name: 'seldom-used-apart',
  setup(bundler) {
    for (const [file, names] of Object.entries(SELDOM_USED)) {
      // The script gets the `require` of bin/.
      const path = `../dist/${file}.cjs`;
      bundler.onResolve({ filter: new RegExp(`^(${names.join('|')})$`) }, () => ({ path, external: true }));
    }
  },
};

async function buildSeldomUsed(root, inputs) {
  for (const [file, names] of Object.entries(SELDOM_USED)) {
    const contents = `module.exports = { ${names.map((name) => `...require('${name}')`)} };`;
    const options = { absWorkingDir: root, stdin: { contents, resolveDir: root }, outfile: `dist/${file}.cjs` };
    inputs.push(...Object.keys((await build({ ...COMMON, ...options })).metafile.inputs));
  }
}

/** One script. A module that is imported lazily is run only when a command asks for it. */
async function commandScript(root, inputs) {
  const { metafile, outputFiles } = await build({
    ...COMMON,
    absWorkingDir: root,
    entryPoints: ['src/cli/process.ts'],
    write: false,
    format: 'cjs',
    supported: { 'dynamic-import': false },
    define: { 'process.env.NODE_ENV': '"production"', 'import.meta.url': '""' },
    banner: { js: '(function (module, require) {' },
    footer: { js: '})' },
    plugins: [
      seldomUsedApart,
      ...withoutTopLevelAwait,
      yogaWithoutFetch,
      quickStringWidth,
      quickSegmenter,
      ...commonPlugins(inputs),
    ],
  });
  inputs.push(...Object.keys(metafile.inputs));
  return escapeToAscii(outputFiles[0].text);
}

/** Plain ES modules. What the source imports lazily is a file of its own. */
async function buildLibrary(root, inputs) {
  const { metafile } = await build({
    ...COMMON,
    absWorkingDir: root,
    entryPoints: ['src/index.ts'],
    outdir: 'dist',
    chunkNames: 'library/[name]-[hash]',
    format: 'esm',
    splitting: true,
    // Its callers see the names of error classes, and stack traces.
    keepNames: true,
    // The CommonJS libraries in it require Node's own modules.
    banner: {
      js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
    },
    plugins: [...commonPlugins(inputs), undiciWithoutGlobal, ...zodWithoutGlobals],
  });
  const used = Object.keys(metafile.inputs);
  if (used.some((path) => /node_modules\/(ink|react)\//.test(path)))
    throw new Error('The library has come to import Ink or React. Keep src/index.ts away from cli/ and wizard/.');
  inputs.push(...used);
}

function buildLoader(root, script) {
  return build({
    ...COMMON,
    absWorkingDir: root,
    entryPoints: ['src/system/compiled-code.ts'],
    outfile: 'dist/load.cjs',
    format: 'cjs',
    define: { BUNDLE_HASH: `"${createHash('sha256').update(script).digest('hex').slice(0, 16)}"` },
  });
}

export async function bundle(root, { withLibrary }) {
  rmSync(join(root, 'dist'), { recursive: true, force: true });
  mkdirSync(join(root, 'dist'));
  const inputs = [];
  const [script] = await Promise.all([
    commandScript(root, inputs),
    buildSeldomUsed(root, inputs),
    withLibrary && buildLibrary(root, inputs),
    withLibrary && import('./declarations.js').then(({ writeDeclarations }) => writeDeclarations(root)),
  ]);
  await buildLoader(root, script);
  writeFileSync(join(root, 'dist/THIRD-PARTY-LICENCES.txt'), licencesOf(root, inputs));
  // Last, because a build counts as done once this file is there.
  writeFileSync(join(root, 'dist/discover.js'), script);
}
