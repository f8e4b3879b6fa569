import type { Pack } from '../../schema.ts';

export const ocaml: Pack = {
  tools: [
    { name: 'dune', category: 'build', label: 'OCaml manifest', files: ['dune-project'], listedAs: 'manifest' },
    {
      name: 'opam',
      category: 'package-manager',
      label: 'OCaml manifest',
      files: ['*.opam'],
      ignoreCase: true,
      sample: 'kiln.opam',
    },
  ],
  languages: [{ name: 'OCaml', extensions: ['ml'], interpreters: ['ocaml'] }],
};
