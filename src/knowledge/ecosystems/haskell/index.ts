import type { Pack } from '../../schema.ts';
import { MANIFESTS } from './manifests.ts';

export const haskell: Pack = {
  manifests: MANIFESTS,
  tools: [
    { name: 'cabal', category: 'package-manager', label: 'Cabal project', files: ['cabal.project{,.freeze}'] },
    { name: 'stack', category: 'package-manager', label: 'Stack project', files: ['stack.yaml'] },
    { name: 'hlint', category: 'lint', label: 'Linter', files: ['.hlint.yaml'], commands: { lint: 'hlint .' } },
    { name: 'weeder', category: 'lint', label: 'Linter', files: ['weeder.{toml,dhall}'] },
    { name: 'stan', category: 'lint', label: 'Linter', files: ['.stan.toml'] },
    {
      name: 'fourmolu',
      category: 'format',
      label: 'Formatter',
      files: ['{,.}fourmolu.yaml'],
      commands: { format: 'fourmolu -i .' },
    },
    { name: 'hindent', category: 'format', label: 'Formatter', files: ['.hindent.yaml'] },
    { name: 'ormolu', category: 'format', label: 'Formatter', files: ['.ormolu'] },
    { name: 'stylish-haskell', category: 'format', label: 'Formatter', files: ['.stylish-haskell.yaml'] },
  ],

  drivers: [
    { software: 'postgres', dependencies: ['postgresql-{simple,libpq}', 'persistent-postgresql', 'hasql{,-*}'] },
    { software: 'mysql', dependencies: ['mysql-simple', 'persistent-mysql'] },
    { software: 'sqlite', dependencies: ['sqlite-simple', 'persistent-sqlite'] },
    { software: 'redis', dependencies: ['hedis', 'persistent-redis'] },
    { software: 'mongodb', dependencies: ['mongodb', 'persistent-mongodb'] },
  ],
  frameworks: [{ kind: 'server', names: ['yesod', 'servant-server', 'scotty', 'ihp', 'warp'] }],
  folders: [{ means: 'cache', names: ['dist-newstyle', '.stack-work'] }],
  buildScripts: ['Setup.{hs,lhs}'],
  tests: [
    {
      extensions: ['hs'],
      names: /(Spec|Tests?)\.hs$/,
      declares: /^import +(qualified +)?(Test\.(Hspec|Tasty|HUnit|QuickCheck)|Hedgehog)\b/m,
      frameworks: [
        { name: 'tasty', label: 'Tasty', sign: /\bTest\.Tasty\b/ },
        { name: 'hspec', label: 'Hspec', sign: /\bTest\.Hspec\b/ },
        { name: 'hunit', label: 'HUnit', sign: /\bTest\.HUnit\b/ },
        { name: 'hedgehog', label: 'Hedgehog', sign: /\bHedgehog\b/ },
        { name: 'quickcheck', label: 'QuickCheck', sign: /\bTest\.QuickCheck\b/ },
      ],
    },
  ],
};
