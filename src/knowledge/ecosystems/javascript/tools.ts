import { words } from '../../../text/lists.ts';
import type { Driver, Tool, ToolCategory } from '../../schema.ts';

/** Its settings may have one word more, as `vite.config.prod.ts` has. With several, they are a temporary copy. */
function bundler(name: string): Tool {
  const files = [`${name}.config{,.*}.{,c,m}{js,ts}`, '!*.config.*[.-]*.*'];
  return { name, category: 'build', label: 'Bundler or compiler', files };
}

function tool(name: string, category: ToolCategory, label: string, files: string, dependencies = name): Tool {
  return { name, category, label, files: words(files), dependencies: words(dependencies) };
}

export const TOOLS: readonly Tool[] = [
  tool('npm', 'package-manager', 'npm lock file', 'npm-shrinkwrap.json', ''),
  { ...tool('pnpm', 'package-manager', 'Monorepo tasks', 'pnpm-workspace.yaml', ''), listedAs: 'build' },
  { ...tool('yarn', 'package-manager', 'Yarn', '.yarnrc.yml', ''), listedAs: 'build' },
  { ...tool('bun', 'package-manager', 'Bun', 'bunfig.toml', ''), listedAs: 'build' },
  { ...tool('deno', 'package-manager', 'Deno lock file', 'deno.lock', ''), listedAs: 'build' },
  tool('jsr', 'package-manager', 'JSR manifest', 'jsr.json{,c}', ''),
  tool('bower', 'package-manager', 'Bower manifest', 'bower.json'),
  { ...tool('tsc', 'typecheck', 'TypeScript compiler', '{ts,js}config{,.*}.json', 'typescript'), listedAs: 'build' },
  tool('flow', 'typecheck', 'Flow', '.flowconfig', 'flow-bin'),
  ...words('vue-tsc svelte-check').map((name): Tool => ({ name, category: 'typecheck', dependencies: [name] })),
  tool('turbo', 'task-runner', 'Monorepo tasks', 'turbo.json{,c}'),
  tool('nx', 'task-runner', 'Monorepo tasks', 'nx.json'),
  tool('lerna', 'task-runner', 'Monorepo tasks', 'lerna.json'),
  tool('rush', 'task-runner', 'Monorepo tasks', 'rush.json', '@microsoft/rush'),
  tool('lage', 'task-runner', 'Monorepo tasks', 'lage.config.js'),
  { ...tool('gulp', 'task-runner', 'Task runner', 'gulpfile.{,c,m}{js,ts}'), ignoreCase: true },
  { ...tool('grunt', 'task-runner', 'Task runner', 'gruntfile.{,c,m}{js,ts}'), ignoreCase: true },
  { name: 'wireit', category: 'task-runner', dependencies: ['wireit'] },
  tool('eslint', 'lint', 'ESLint', '.eslintrc{,[._-]*} eslint.config.*'),
  tool('stylelint', 'lint', 'Stylelint', '.stylelintrc{,[._-]*} stylelint.config.*'),
  tool('biome', 'lint', 'Biome', 'biome.json{,c}', '@biomejs/biome'),
  tool('oxlint', 'lint', 'Oxlint', '.oxlintrc{,[._-]*}'),
  tool('tslint', 'lint', 'TSLint', 'tslint.json'),
  tool('jshint', 'lint', 'JSHint', '.jshintrc'),
  tool('xo', 'lint', 'XO', '.xo-config{,.*} xo.config.*'),
  tool('knip', 'lint', 'Knip', '{,.}knip.{json,jsonc,js,ts} knip.config.*'),
  tool('depcruise', 'lint', 'dependency-cruiser', '.dependency-cruiser.{,c,m}js', 'dependency-cruiser'),
  tool('ember-template-lint', 'lint', 'ember-template-lint', '.template-lintrc.{,c,m}js'),
  tool('htmlhint', 'lint', 'HTMLHint', '.htmlhintrc'),
  tool('syncpack', 'lint', 'Syncpack', '.syncpackrc{,.*}'),
  ...words('standard ts-standard publint depcheck').map(
    (name): Tool => ({ name, category: 'lint', dependencies: [name] }),
  ),
  tool('prettier', 'format', 'Prettier', '.prettierrc{,[._-]*} prettier.config.*'),
  tool('oxfmt', 'format', 'Oxfmt', '.oxfmtrc.json{,c}'),
  tool('audit-ci', 'security', 'audit-ci', 'audit-ci.json{,c}'),
  tool('retire', 'security', 'Retire.js', '.retireignore{,.json}'),
  tool('lockfile-lint', 'security', 'lockfile-lint', '.lockfile-lintrc{,.*}'),
  { name: 'ng', category: 'build', label: 'Angular workspace', files: ['angular.json'] },
  { name: 'node', category: 'env', label: 'Tool versions', files: ['.nvmrc', '.node-version'] },
  ...words('vite webpack rollup rolldown esbuild tsup tsdown rspack rsbuild babel metro').map(bundler),
];

export const DRIVERS: readonly Driver[] = Object.entries({
  postgres:
    'pg postgres pg-promise slonik @neondatabase/serverless @vercel/postgres @prisma/adapter-pg @mikro-orm/postgresql',
  mysql: 'mysql mysql2 mariadb @planetscale/database @mikro-orm/mysql',
  sqlite: 'sqlite3 @*/sqlite3 better-sqlite3 @libsql/client expo-sqlite @mikro-orm/sqlite',
  sqlserver: 'mssql tedious',
  oracle: 'oracledb',
  mongodb: 'mongodb mongoose',
  redis: 'redis ioredis iovalkey @redis/client @upstash/redis bull bullmq',
  memcached: 'memcached memjs',
  rabbitmq: 'amqplib amqp-connection-manager',
  kafka: 'kafkajs node-rdkafka @confluentinc/kafka-javascript',
  nats: 'nats @nats-io/transport-node',
  mqtt: 'mqtt',
  elasticsearch: '@elastic/elasticsearch',
  opensearch: '@opensearch-project/opensearch',
  meilisearch: 'meilisearch',
  clickhouse: '@clickhouse/client',
  cassandra: 'cassandra-driver',
  neo4j: 'neo4j-driver',
  dynamodb: '@aws-sdk/client-dynamodb',
  etcd: 'etcd3',
}).map(([software, dependencies]) => ({ software, dependencies: words(dependencies) }));
