import { words } from '../../../text/lists.ts';
import { driverRows } from '../../driver-rows.ts';
import type { Pack } from '../../schema.ts';
import { MANIFESTS } from './manifests.ts';

export const erlang: Pack = {
  manifests: MANIFESTS,
  tools: [
    { name: 'elvis', category: 'lint', files: ['elvis.config'] },
    { name: 'erlfmt', category: 'format', dependencies: ['erlfmt'] },
    { name: 'dialyzer', category: 'typecheck', dependencies: ['dialyzer'] },
  ],
  drivers: driverRows({
    postgres: 'epgsql pgo',
    mysql: 'mysql',
    sqlite: 'esqlite',
    redis: 'eredis',
    rabbitmq: 'amqp_client',
    kafka: 'brod',
    mqtt: 'emqtt',
  }),
  frameworks: [{ kind: 'server', names: words('nova cowboy elli mochiweb yaws') }],
  folders: [{ means: 'dependencies', names: ['deps'], beside: ['rebar.config'] }],
  testFiles: ['*_SUITE.erl'],
  tests: [
    {
      extensions: ['erl'],
      names: /_(tests?|SUITE)\.erl$/,
      declares: /^\w+_test_?\(\)|^all\(\)/m,
      frameworks: [
        { name: 'common test', label: 'Common Test', sign: /common_test\/include|^-module\(\w+_SUITE\)/m },
        { name: 'eunit', label: 'EUnit' },
      ],
      usual: 'eunit',
    },
  ],
  communityTags: words('erlang'),
};
