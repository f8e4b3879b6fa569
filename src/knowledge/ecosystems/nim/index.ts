import type { Pack } from '../../schema.ts';
import { MANIFESTS } from './manifests.ts';

export const nim: Pack = {
  manifests: MANIFESTS,
  tools: [{ name: 'nimble', category: 'package-manager', label: 'Lock file', files: ['nimble.lock'] }],

  frameworks: [{ kind: 'server', names: ['jester', 'prologue', 'mummy'] }],
  buildScripts: ['*.nimble', 'config.nims'],
  tests: [
    {
      extensions: ['nim'],
      declares: /^[ \t]*((suite|test) "|doAssert\b)/m,
      frameworks: [{ name: 'std/unittest', sign: /\bunittest\b/ }],
    },
  ],
};
