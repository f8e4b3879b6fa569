const { existsSync, readFileSync } = require('node:fs');
const { join } = require('node:path');
const { Script } = require('node:vm');

const BUNDLE = join(__dirname, '..', 'dist', 'discover.js');

/** V8's compiled code holds only for the Node that made it. With another, the bundle is compiled as usual. */
function cachePath(use) {
  return join(__dirname, '..', 'dist', `${use}-${process.version}-${process.arch}.cache`);
}

/** Loads the bundle with the code that the build compiled ahead for this use, `survey`, `wizard` or `tooling`. */
function loadBundle(use) {
  const cachedData = existsSync(cachePath(use)) ? readFileSync(cachePath(use)) : undefined;
  const script = new Script(readFileSync(BUNDLE, 'latin1'), { filename: BUNDLE, cachedData });
  const bundle = { exports: {} };
  script.runInThisContext()(bundle, require);
  return { runProcess: bundle.exports.runProcess, script };
}

module.exports = { BUNDLE, cachePath, loadBundle };
