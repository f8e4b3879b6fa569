import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { quickSegmenter, replacing } from '../../scripts/bundling/plugins.js';
import { Scene } from '../support/scene.ts';

test('a patch that no longer matches fails the build', async () => {
  const scene = new Scene({ 'a.js': 'console.log(1);' });
  const options = { absWorkingDir: scene.project, entryPoints: ['a.js'], bundle: true, write: false, metafile: true };
  const built = (plugin) => build({ ...options, logLevel: 'silent', plugins: [plugin] });
  expect((await built(replacing('two', /a\.js$/, '1', '2'))).outputFiles[0].text).toContain('log(2)');
  await expect(built(replacing('other-text', /a\.js$/, '3', '2'))).rejects.toThrow('"other-text" no longer matches');
  await expect(built(replacing('other-file', /b\.js$/, '1', '2'))).rejects.toThrow('"other-file" no longer matches');
  await expect(built(quickSegmenter)).rejects.toThrow('Nothing uses Intl.Segmenter');
});
