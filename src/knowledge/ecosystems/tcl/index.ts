import type { Pack } from '../../schema.ts';
import { HARNESSES } from '../native/tests.ts';

export const tcl: Pack = {
  tests: [
    {
      extensions: ['tcl', 'test'],
      names: /\.test$/,
      nameDecides: true,
      declares: /^[ \t]*test\s+[{"\w].*\{/m,
      frameworks: [{ name: 'tcltest', sign: /\btcltest\b/ }, ...HARNESSES],
    },
  ],
};
