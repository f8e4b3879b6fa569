import { expect, test } from 'vitest';
import { surveyed } from '../../support/command.ts';
import { Scene } from '../../support/scene.ts';

const survey = (files) => surveyed(new Scene(files));
const needsOf = ({ backingServices }) => Object.fromEntries(backingServices.map((it) => [it.software, it.need]));
const namesOf = ({ environment }) => environment.map(({ name }) => name);
const server = (...drivers) =>
  JSON.stringify({
    name: 'kiln',
    dependencies: Object.fromEntries(['express', ...drivers].map((name) => [name, '1'])),
  });
const stack = (...images) =>
  `services:\n  app:\n    build: .\n${images.map((image) => `  ${image}:\n    image: ${image}\n`).join('')}`;

test.each([
  [
    'the only database is the default, and a cache with only a driver is not',
    { 'package.json': server('pg', 'ioredis') },
    { postgres: 'default', redis: 'optional' },
  ],
  [
    'two drivers alone settle nothing',
    { 'package.json': server('pg', 'mysql2') },
    { postgres: 'optional', mysql: 'optional' },
  ],
  [
    'what the settings fall back on comes before what Compose starts',
    {
      'package.json': server('pg', 'mysql2'),
      'src/config.js': "export const dialect = process.env.DB_TYPE || 'mysql';\n",
      'compose.yaml': stack('postgres'),
    },
    { postgres: 'optional', mysql: 'default' },
  ],
  [
    'an example env file sets one database and offers another',
    { 'package.json': server(), '.env.example': 'DB_CONNECTION=pgsql\n# DATABASE_URL=mysql://db/kiln\n' },
    { postgres: 'default', mysql: 'optional' },
  ],
  [
    'an extra is optional beside the database that Django is set to',
    {
      'pyproject.toml':
        '[project]\nname = "kiln"\ndependencies = ["django"]\n[project.optional-dependencies]\nmaria = ["mysqlclient"]\n',
      'manage.py': '',
      'kiln/settings.py': "DATABASES = {'default': {'ENGINE': 'django.db.backends.sqlite3'}}\n",
    },
    { sqlite: 'default', mysql: 'optional' },
  ],
  [
    'of several stacks, known by their content, only what all of them start is a default',
    { 'package.json': server(), 'run/one.yml': stack('redis', 'mysql'), 'run/two.yml': stack('redis', 'postgres') },
    { redis: 'default', mysql: 'optional', postgres: 'optional' },
  ],
  [
    'what only tests start is for tests, and what an example starts is nothing',
    {
      'package.json': server(),
      'compose.test.yml': stack('minio'),
      '.github/workflows/ci.yml': 'on: push\njobs:\n  test:\n    services:\n      cache:\n        image: redis:7\n',
      'contrib/compose.yml': stack('mongo'),
    },
    { minio: 'test', redis: 'test' },
  ],
])('%s', async (_, files, needs) => {
  expect(needsOf(await survey(files))).toEqual(needs);
});

test('variables are named from examples, settings, Compose and the image, without values', async () => {
  const value = `v${Date.now()}`;
  const inventory = await survey({
    'package.json': server(),
    '.env': 'SHUT=1\n',
    '.env.example': `\uFEFFLISTED=${value}\r\n# export OFFERED=\r\n# Set it to A=1\r\n`,
    'src/config.js':
      'const { ONE, TWO = 2 } = process.env;\n// process.env.GONE\nprocess.env.WRITTEN = process.env.READ;\n',
    'config/runtime.exs': 'System.fetch_env!("FETCHED")\nSystem.put_env("PUT", "1")\n',
    'config/application.yml': `mail: \${MAIL_HOST:localhost}\n`,
    'compose.yaml': `services:\n  app:\n    build: .\n    environment:\n      - GIVEN=${value}\n  db:\n    image: postgres\n    environment:\n      POSTGRES_DB: kiln\n`,
    Dockerfile: 'FROM node AS build\nENV BUILDING=1\nFROM node\nENV PATH=/bin \\\n  IMAGED="a B=c"\n',
  });
  expect(namesOf(inventory).join(' ')).toBe('FETCHED GIVEN IMAGED LISTED MAIL_HOST OFFERED ONE READ TWO');
  expect(JSON.stringify(inventory)).not.toContain(value);
});

test('a port comes from the settings, and none from the edge', async () => {
  const { services } = await survey({
    'package.json': server(),
    'src/config.js': 'export const port = process.env.PORT ?? 4100;\n',
    'contrib/proxy/Dockerfile': 'FROM nginx\nEXPOSE 443\n',
  });
  expect(services.declaredPorts).toEqual([4100]);
});

test('Liquibase change logs are a schema in a folder of any name', async () => {
  const { derived } = await survey({ 'A.java': 'class A {}', 'tables/changelog-1.xml': '<databaseChangeLog/>' });
  expect(derived.map(({ kind }) => kind)).toContain('database-schema');
});
