import { words } from '../../../text/lists.ts';
import type { Pack } from '../../schema.ts';
import { MANIFESTS } from './manifests.ts';

export const erlang: Pack = {
  manifests: MANIFESTS,
  frameworks: [{ kind: 'server', names: words('phoenix plug_cowboy bandit cowboy') }],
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
