import type { Pack } from '../../schema.ts';
import { MANIFESTS } from './manifests.ts';

export const perl: Pack = {
  manifests: MANIFESTS,
  tools: [
    { name: 'cpanm', category: 'package-manager', label: 'Perl manifest', files: ['cpanfile'] },
    { name: 'perlcritic', category: 'lint', label: 'Linter', files: ['{,.}perlcriticrc'] },
    { name: 'perltidy', category: 'format', label: 'Formatter', files: ['{,.}perltidyrc'] },
  ],
  versionFiles: [{ runtime: 'perl', files: ['.perl-version'] }],
  buildScripts: ['{Makefile,Build}.PL'],
  folders: [{ means: 'test', names: ['t'], holding: ['*.t'] }],
  languages: [
    {
      name: 'Perl',
      extensions: ['pl', 'pm'],
      signs: { pl: /^#!.*perl|^[ \t]*(use|my|sub|package) /m, t: /^#!.*perl|^use (strict|warnings|Test)/m },
      interpreters: ['perl'],
    },
  ],
  tests: [
    {
      extensions: ['t'],
      declares: /^use Test(::|2::)/m,
      frameworks: [{ name: 'test::more', label: 'Test::More' }],
      usual: 'test::more',
    },
  ],
  shell: [{ interpreters: 'perl' }],
};
