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
    'with tables, and nothing that starts or names a database, the embedded one is used',
    { 'package.json': server('pg', '@kiln/sqlite3'), 'schema.sql': 'CREATE TABLE pots (id int);' },
    { postgres: 'optional', sqlite: 'default' },
  ],
  [
    'a schema for another database offers it',
    {
      'package.json': server(),
      'config.js': "export default { type: 'sqlite' };",
      'sql/install.mysql.sql': 'CREATE TABLE pots (id int);',
    },
    { mysql: 'optional', sqlite: 'default' },
  ],
  [
    'what has a switch to turn it off is on',
    { 'package.json': server('ioredis'), '.env.example': 'DISABLE_REDIS=\n' },
    { redis: 'default' },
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

test('variables are found in code of any name, with their prefix, and not in upkeep scripts', async () => {
  const inventory = await survey({
    'go.mod': 'module kiln\n',
    'oven/heat.go': 'const key = "LD_HEAT"\nconst other = "UNREAD"\nvar heat = os.Getenv(key)\n',
    'oven/load.go': 'type C struct { A int `env:"SIZE"` }\nvar l = envconfig.PrefixLookuper("KILN_", os)\n',
    'scripts/release/main.go': 'var tag = os.Getenv("RELEASE_TAG")\n',
  });
  expect(namesOf(inventory)).toEqual(['KILN_SIZE', 'LD_HEAT']);
});

test('a default port counts beside an address to listen on, and not in the settings of a client', async () => {
  const { services } = await survey({
    'package.json': server(),
    'src/config.js': "const DEFAULT_PORT = 4100;\nconst bindAddress = '::';\n",
    'src/mail-config.js': 'const DEFAULT_PORT = 2525;\n',
  });
  expect(services.declaredPorts).toEqual([4100]);
});

test('a Compose file that does not parse is reported with its line', async () => {
  const inventory = await survey({
    'a.py': '',
    'compose.yaml': 'services:\n  db:\n    image: postgres\n   ports: [\n',
  });
  expect(JSON.stringify(inventory)).toContain('not valid YAML at line 4');
});
