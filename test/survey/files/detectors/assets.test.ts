import { expect, test } from 'vitest';
import { scanScene } from '../../../support/scan.ts';
import { Scene } from '../../../support/scene.ts';

test('finds bundles, minified files and source maps, in ignored output too', async () => {
  const code = 'function a(b){return b+1}'.repeat(200);
  const map = { version: 3, sources: ['a.ts'], mappings: '' };
  const fullMap = JSON.stringify({ ...map, sourcesContent: ['x'.repeat(3000)] });
  const scene = new Scene({
    '.gitignore': 'dist/',
    'dist/7.js': `(self.webpackChunkshop=self.webpackChunkshop||[]).push([[7],{}]);${code}`,
    'dist/inline.js': `run();\n//# sourceMappingURL=data:application/json;base64,${btoa(fullMap)}`,
    'dist/main.js': `var __webpack_modules__={};${code}`,
    'dist/main.js.map': fullMap,
    'dist/plain.js': 'run();\n',
    'dist/site.css.map': map,
    'web/jquery.min.js': code,
    'web/site.css': 'a{color:red}'.repeat(200),
    'web/logo.js': `export const logo = '${'A'.repeat(5000)}';\n`,
    'web/marks.js': "export const mark = '__webpack_require__';\n",
    'linker.map': 'Memory Configuration\n',
  });
  expect((await scanScene(scene)).findings.assets).toEqual([
    { path: 'dist/7.js', role: 'product', isMinified: true, bundler: 'webpack', isEntryPoint: false },
    { path: 'dist/inline.js', role: 'product', isMinified: false, sourceMap: 'with-sources' },
    { path: 'dist/main.js', role: 'product', isMinified: true, bundler: 'webpack', isEntryPoint: true },
    { path: 'dist/main.js.map', role: 'product', isMinified: false, sourceMap: 'with-sources' },
    { path: 'dist/site.css.map', role: 'product', isMinified: false, sourceMap: 'without-sources' },
    { path: 'web/jquery.min.js', role: 'vendored', isMinified: true },
    { path: 'web/site.css', role: 'product', isMinified: true },
  ]);
});
