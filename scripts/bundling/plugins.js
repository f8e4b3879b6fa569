import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const YOGA_AWAITED = 'const Yoga = wrapAssembly(await loadYoga());';
// Awaiting the module now waits for the WebAssembly.
const YOGA_THENABLE = `
  const Yoga = {};
  const loading = loadYoga().then((assembly) => void Object.assign(Yoga, wrapAssembly(assembly)));
  export const then = (resolve, reject) => loading.then(resolve, reject);`;

/** A plugin of one hook. It fails the build if it changed nothing, as it would after a library's update or a move. */
function patch(name, hook, filter, change) {
  return {
    name,
    setup(bundler) {
      let hasApplied = false;
      bundler[hook]({ filter }, async (found) => {
        const result = await change(found, bundler);
        hasApplied ||= result !== undefined;
        return result;
      });
      const text = `The patch "${name}" no longer matches ${filter}. Mend or remove it in scripts/bundling/plugins.js.`;
      bundler.onEnd(({ errors }) => (hasApplied || errors.length > 0 ? undefined : { errors: [{ text }] }));
    },
  };
}

export const replacing = (name, filter, before, after, opening = '') =>
  patch(name, 'onLoad', filter, ({ path }) => {
    const source = readFileSync(path, 'utf8');
    return source.includes(before) ? { contents: opening + source.replaceAll(before, after) } : undefined;
  });

// V8 can cache the compiled code of a plain script, which can have no top-level await. Ink's are for its debugger.
export const withoutTopLevelAwait = [
  replacing('yoga-without-await', /yoga-layout.dist.src.index\.js$/, YOGA_AWAITED, YOGA_THENABLE),
  replacing('ink-without-debugger', /ink.build.reconciler\.js$/, 'isDev()', 'false'),
];

// Given `fetch`, Yoga reads its inline WebAssembly with it, and loading Node's HTTP client for that takes 35 ms.
export const yogaWithoutFetch = replacing(
  'yoga-without-fetch',
  /yoga-wasm-base64-esm\.js$/,
  'typeof fetch',
  '"undefined"',
);

// Once loaded, undici would become the dispatcher for the `fetch` of the program that imported us. We always pass one.
export const undiciWithoutGlobal = replacing(
  'undici-without-global',
  /undici.lib.global\.js$/,
  'getGlobalDispatcher() === undefined',
  'false',
);

// zod keeps its settings on `globalThis`, where the program that imported us would see ours, and we its own.
export const zodWithoutGlobals = [/zod.v4.core.core\.js$/, /zod.v4.core.registries\.js$/].map((filter) =>
  replacing('zod-without-globals', filter, 'globalThis', 'ownGlobals', 'const ownGlobals = {};'),
);

const QUICK_WIDTH = fileURLToPath(new URL('quick-text/string-width.js', import.meta.url));
export const quickStringWidth = patch('quick-string-width', 'onResolve', /^string-width$/, ({ importer }) =>
  importer === QUICK_WIDTH ? undefined : { path: QUICK_WIDTH },
);

const QUICK_SEGMENTER = fileURLToPath(new URL('quick-text/segmenter.js', import.meta.url));
export const quickSegmenter = {
  name: 'quick-segmenter',
  setup(bundler) {
    bundler.initialOptions.inject = [QUICK_SEGMENTER];
    bundler.onEnd(({ errors, metafile }) => {
      if (errors.length > 0) return undefined;
      const inputs = Object.values(metafile.outputs).flatMap((output) => Object.entries(output.inputs));
      const isUsed = inputs.some(
        ([path, input]) => path.endsWith('quick-text/segmenter.js') && input.bytesInOutput > 0,
      );
      return isUsed ? undefined : { errors: [{ text: 'Nothing uses Intl.Segmenter now. Remove "quick-segmenter".' }] };
    });
  },
};

// gray-matter brings an older js-yaml, which our wrapper never lets it use and which would look for esprima on the disk.
export const oneYamlParser = patch('one-yaml-parser', 'onResolve', /^js-yaml$/, ({ importer }, bundler) =>
  importer.includes('gray-matter')
    ? bundler.resolve('js-yaml', { resolveDir: bundler.initialOptions.absWorkingDir, kind: 'import-statement' })
    : undefined,
);

/** Runs a module of plain data now, and bundles its results. `inputs` gets the files that went into them. */
export const computedAhead = (filter, inputs) =>
  patch('computed-ahead', 'onLoad', filter, async ({ path }, bundler) => {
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
