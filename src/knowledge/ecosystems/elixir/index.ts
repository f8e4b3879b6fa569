import { words } from '../../../text/lists.ts';
import { captures } from '../../../text/loose-data.ts';
import { withoutComments } from '../../comments.ts';
import { driverRows } from '../../driver-rows.ts';
import type { Pack } from '../../schema.ts';
import { PORT_VARIABLE } from '../../signs.ts';
import { MANIFESTS } from './manifests.ts';

export const elixir: Pack = {
  manifests: MANIFESTS,
  tools: [
    { name: 'mix', category: 'package-manager' },
    { name: 'credo', category: 'lint', label: 'Elixir style', files: ['.credo.exs'], dependencies: ['credo'] },
    { name: 'dialyzer', category: 'typecheck', files: ['.dialyzer_ignore.exs'], dependencies: ['dialyxir'] },
    { name: 'sobelow', category: 'security', files: ['.sobelow-conf'], dependencies: ['sobelow'] },
    { name: 'mix_audit', category: 'security', dependencies: ['mix_audit'] },
    { name: 'mix format', category: 'format', label: 'Elixir style', files: ['.formatter.exs'] },
  ],
  drivers: driverRows({
    postgres: 'postgrex',
    mysql: 'myxql mariaex',
    sqlite: 'ecto_sqlite3 exqlite',
    sqlserver: 'tds',
    mongodb: 'mongodb mongodb_driver',
    redis: 'redix',
    rabbitmq: 'amqp broadway_rabbitmq',
    kafka: 'brod kafka_ex broadway_kafka',
    nats: 'gnat',
    mqtt: 'tortoise tortoise311 emqtt',
    clickhouse: 'ecto_ch ch',
    elasticsearch: 'elasticsearch',
  }),
  frameworks: [{ kind: 'server', names: words('phoenix plug_cowboy bandit cowboy') }],
  folders: [
    { means: 'dependencies', names: ['deps'], beside: ['mix.exs'] },
    { means: 'cache', names: ['.elixir_ls'] },
  ],
  languages: [{ name: 'Elixir', extensions: ['ex'] }],
  buildScripts: ['mix.exs'],
  tests: [
    {
      extensions: ['exs'],
      names: /_test\.exs$/,
      nameDecides: true,
      declares: /^[ \t]*use ExUnit\.Case\b/m,
      frameworks: [{ name: 'exunit', label: 'ExUnit' }],
      usual: 'exunit',
    },
  ],
  listenCalls: [
    {
      extensions: ['ex'],
      comments: 'python',
      call: /\{(Bandit|Plug\.Cowboy|ThousandIsland),|\bPlug\.Cowboy\.(http|child_spec)\(/,
      program: /^[ \t]*use Application\b/m,
      ports: [/\bport:\s*(\d{2,5})\b/g, PORT_VARIABLE],
    },
  ],
  portSettings: [
    {
      files: ['{config,dev,prod,runtime}.exs'],
      read: (text) =>
        captures(
          withoutComments(text, 'hash'),
          /(?:\bhttps?:\s*\[[^\]]*?\bport:|get_env\("PORT"\)?)[^\d\n]*(\d{2,5})\b/g,
        ),
    },
  ],
  migrations: [{ framework: 'Ecto', path: /\/\d+_\w+\.exs$/ }],
  orms: [{ framework: 'Ecto', extensions: ['ex'], content: /^ {2}schema "\w+" do/m }],
  docsGenerators: [{ name: 'ExDoc', sign: /content="ExDoc/ }],
  shell: [
    {
      commands: { test: 'mix test', format: 'mix format', build: 'mix compile' },
    },
  ],
  communityTags: words('elixir'),
};
