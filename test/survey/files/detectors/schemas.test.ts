import { expect, test } from 'vitest';
import { scanScene } from '../../../support/scan.ts';
import { Scene } from '../../../support/scene.ts';

test('finds migrations, models, DDL and databases, and no look-alike', async () => {
  const scene = new Scene({ 'dev.db': 'SQLite format 3\0', 'Thumbs.db': 'thumbnails', '.gitignore': '*.db' });
  expect((await scanScene(scene.withFixture('schemas'))).findings.schemas).toEqual([
    { path: 'alembic/versions/', kind: 'migrations', framework: 'Alembic' },
    { path: 'db/migrate/', kind: 'migrations', framework: 'Rails' },
    { path: 'db/schema.rb', kind: 'orm', framework: 'Rails' },
    { path: 'dev.db', kind: 'sqlite' },
    { path: 'prisma/migrations/', kind: 'migrations', framework: 'Prisma' },
    { path: 'prisma/schema.prisma', kind: 'orm', framework: 'Prisma' },
    { path: 'shop/models/', kind: 'orm', framework: 'Django' },
    { path: 'sql/tables.sql', kind: 'sql' },
  ]);
});

test.each([
  ['store/migrations.go', 'var steps = `\n  CREATE TABLE pots (id int)`', 'store/migrations.go'],
  ['lib/db_helper.dart', "db.execute('CREATE TABLE pots(id INTEGER)');", 'lib/db_helper.dart'],
  ['db/old_migrations/001_pots.rb', 'class Pots; end', 'db/old_migrations/'],
  ['migrations/001-pots.js', 'exports.up = () => {};', 'migrations/'],
  ['migrations/v2/pots.go', 'import "xorm.io/xorm"', 'migrations/'],
  ['lib/schema.go', '// Writes CREATE TABLE pots (id int)', undefined],
])('judges %s by what it holds', async (path, content, expected) => {
  const { findings } = await scanScene(new Scene({ [path]: content }));
  expect(findings.schemas.map((source) => source.path)).toEqual(expected ? [expected] : []);
});

test('finds tables in Drift and SQLDelight files, but not in those that only query', async () => {
  const table = 'CREATE TABLE pots (id INT);';
  const { findings } = await scanScene(new Scene({ 'a.drift': table, 'b.sq': table, 'c.drift': 'SELECT 1;' }));
  expect(findings.schemas.map(({ path }) => path)).toEqual(['a.drift', 'b.sq']);
});
