import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';

// Awaiting this module waits for the WebAssembly, in place of the original's top-level await.
const LAYOUT_ENGINE = `
  import loadYoga from '../binaries/yoga-wasm-base64-esm.js';
  import wrapAssembly from './wrapAssembly.js';
  const Yoga = {};
  const loading = loadYoga().then((assembly) => void Object.assign(Yoga, wrapAssembly(assembly)));
  export const then = (resolve, reject) => loading.then(resolve, reject);
  export default Yoga;`;

// V8 can cache the compiled code of a plain script, which can have no top-level await. Ink's are for its debugger.
export const withoutTopLevelAwait = {
  name: 'without-top-level-await',
  setup(bundler) {
    bundler.onLoad({ filter: /yoga-layout.dist.src.index\.js$/ }, () => ({ contents: LAYOUT_ENGINE }));
    bundler.onLoad({ filter: /ink.build.reconciler\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replaceAll('isDev()', 'false'),
    }));
  },
};

// Given `fetch`, Yoga reads its inline WebAssembly with it, and loading Node's HTTP client for that takes 35 ms.
export const yogaWithoutFetch = {
  name: 'yoga-without-fetch',
  setup(bundler) {
    bundler.onLoad({ filter: /yoga-wasm-base64-esm\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replaceAll('typeof fetch', '"undefined"'),
    }));
  },
};

export const quickStringWidth = (root) => ({
  name: 'quick-string-width',
  setup(bundler) {
    const path = join(root, 'scripts/bundling/quick-text/string-width.js');
    bundler.onResolve({ filter: /^string-width$/ }, ({ importer }) => (importer === path ? undefined : { path }));
  },
});

// gray-matter brings an older js-yaml, which our wrapper never lets it use and which would look for esprima on the disk.
export const oneYamlParser = (root) => ({
  name: 'one-yaml-parser',
  setup(bundler) {
    bundler.onResolve({ filter: /^js-yaml$/ }, ({ importer }) =>
      importer.includes('gray-matter')
        ? bundler.resolve('js-yaml', { resolveDir: root, kind: 'import-statement' })
        : undefined,
    );
  },
});

/** Runs a module of plain data now, and bundles its results. `inputs` gets the files that went into them. */
export const computedAhead = (filter, inputs) => ({
  name: 'computed-ahead',
  setup(bundler) {
    bundler.onLoad({ filter }, async ({ path }) => {
      const { absWorkingDir } = bundler.initialOptions;
      const options = { absWorkingDir, entryPoints: [path], bundle: true, format: 'esm', write: false, metafile: true };
      const { outputFiles, metafile } = await build(options);
      inputs.push(...Object.keys(metafile.inputs));
      const results = await import(
        `data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString('base64')}`
      );
      const declare = ([name, value]) => `export const ${name} = JSON.parse(${JSON.stringify(JSON.stringify(value))});`;
      return { contents: Object.entries(results).map(declare).join('\n') };
    });
  },
});
