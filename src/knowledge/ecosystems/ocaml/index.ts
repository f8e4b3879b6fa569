import type { Pack } from '../../schema.ts';
import { MANIFESTS } from './manifests.ts';

export const ocaml: Pack = {
  manifests: MANIFESTS,
  tools: [
    {
      name: 'opam',
      category: 'package-manager',
      label: 'OCaml manifest',
      files: ['*.opam'],
      ignoreCase: true,
      sample: 'kiln.opam',
    },
    {
      name: 'ocamlformat',
      category: 'format',
      label: 'Formatter',
      files: ['.ocamlformat'],
      commands: { format: 'dune fmt' },
    },
  ],

  frameworks: [{ kind: 'server', names: ['dream', 'opium'] }],
  folders: [{ means: 'dependencies', names: ['_opam'] }],
  languages: [{ name: 'OCaml', extensions: ['ml'], interpreters: ['ocaml'] }],
  tests: [
    {
      extensions: ['ml'],
      declares: /\b(Alcotest|OUnit2?|QCheck2?)\b|^let%(expect_)?test/m,
      frameworks: [
        { name: 'alcotest', label: 'Alcotest', sign: /\bAlcotest\b/ },
        { name: 'ounit', label: 'OUnit', sign: /\bOUnit2?\b/ },
        { name: 'qcheck', label: 'QCheck', sign: /\bQCheck2?\b/ },
        { name: 'ppx_expect', sign: /^let%expect_test/m },
      ],
    },
  ],
};
