import { expect, test } from 'vitest';
import { pathOf } from '../../src/file-index/tree.ts';
import { emptyFiles, walkScene } from '../support/scan.ts';
import { Scene } from '../support/scene.ts';

test('tells whose code a folder holds, and does not enter dependencies', () => {
  const expected = {
    'src/a.js': 'shipped',
    'src/target/a.js': 'shipped',
    'spec/api.yaml': 'shipped',
    'src/main/java/com/example/samples/A.java': 'shipped',
    'src/pages/tests/list.page.ts': 'shipped',
    'views/vendor/a.php': 'shipped',
    'Updater.framework/a.h': 'vendored',
    'tests/a.js': 'test',
    'tests/examples/a.js': 'test',
    'Shop.Tests/A.cs': 'test',
    'tests/data/a.js': 'fixture',
    'testdata/tests/a.js': 'fixture',
    'examples/tests/a.js': 'example',
    'docs/a.js': 'docs',
    '.github/a.js': 'upkeep',
    'third_party/a.c': 'vendored',
    'dist/a.js': 'generated',
    'engine/Cargo.toml': 'shipped',
    'engine/target/a.rs': 'generated',
    'app/mix.exs': 'shipped',
  };
  const closed = [
    'web/node_modules/a.js',
    'app/deps/a.ex',
    'python/pyvenv.cfg',
    'python/lib/a.py',
    'src/__pycache__/a.pyc',
  ];
  const { files } = walkScene(new Scene(emptyFiles([...Object.keys(expected), ...closed])));
  expect(Object.fromEntries(files.map((file) => [pathOf(file), file.zone]))).toEqual(expected);
});
