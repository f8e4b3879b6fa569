import { driverRows } from '../../driver-rows.ts';
import type { Pack } from '../../schema.ts';
import { MANIFESTS } from './manifests.ts';

export const gleam: Pack = {
  manifests: MANIFESTS,
  drivers: driverRows({ postgres: 'pog gleam_pgo', sqlite: 'sqlight' }),
  frameworks: [
    { kind: 'server', names: ['wisp', 'mist'] },
    { kind: 'web-ui', names: ['lustre'] },
  ],
  tests: [
    {
      extensions: ['gleam'],
      names: /_test\.gleam$/,
      declares: /^pub fn \w+_test\(/m,
      frameworks: [{ name: 'gleeunit', sign: /^import gleeunit\b/m, dependency: /^gleeunit$/ }],
    },
  ],
};
