import { scanCalls } from '../../build-code/scan.ts';
import type { Declared, ManifestFormat, ManifestSource } from '../../manifest.ts';
import { folderAt, hasFile } from '../../tree.ts';

function readDistribution({ file, text, folder }: ManifestSource): Declared {
  const isDzil = file.name === 'dist.ini';
  const code = scanCalls(isDzil ? '' : text, 'perl');
  const isProgram = code.has('EXE_FILES script_files') || (isDzil && folderAt(folder, 'bin') !== undefined);
  // `prove -l` cannot load a module whose C part is yet to be built.
  const canProve = folderAt(folder, 't') && folderAt(folder, 'lib') && !hasFile(folder, /\.xs$/);
  return {
    name: isDzil ? /^name\s*=\s*(\S+)/m.exec(text)?.[1] : code.setting('NAME module_name'),
    isProgram,
    isForReuse: !isProgram,
    commands: {
      install: isDzil ? undefined : 'cpanm --installdeps .',
      build: isDzil ? 'dzil build' : undefined,
      test: canProve ? 'prove -lr t' : undefined,
    },
  };
}

export const MANIFESTS: readonly ManifestFormat[] = [
  { label: 'Perl', language: 'Perl', files: ['{Makefile,Build}.PL', 'dist.ini'], read: readDistribution },
];
