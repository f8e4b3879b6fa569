const { join } = require('node:path');

const BUNDLE = join(__dirname, '..', 'dist', 'discover.js');

/** Loads the bundle with the code that V8 compiled in earlier runs of this use. `save` keeps this run's. */
function loadBundle(use) {
  const { script, save } = require('../dist/load.cjs').compileBundle(BUNDLE, use);
  const bundle = { exports: {} };
  script.runInThisContext()(bundle, require);
  return { runProcess: bundle.exports.runProcess, save };
}

module.exports = { BUNDLE, loadBundle };
