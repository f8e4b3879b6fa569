import { captures } from '../../../text/loose-data.ts';
import type { Declared, ManifestFormat, ManifestSource } from '../../manifest.ts';
import { fileAt, folderAt } from '../../tree.ts';

function readDescription({ text, folder }: ManifestSource): Declared | undefined {
  const field = (key: string): string | undefined =>
    new RegExp(`^${key}:(.*(?:\\r?\\n[ \\t].*)*)`, 'm').exec(text)?.[1];
  // Octave's packages have a file of this name too.
  if (!field('Package')) return undefined;
  const packages = (key: string): string[] => captures(field(key) ?? '', /(?:^|,)\s*([\w.]+)/g);
  const version = /\bR \(([^)]+)\)/.exec(field('Depends') ?? '')?.[1];
  return {
    name: field('Package'),
    version: field('Version'),
    description: field('Title'),
    licence: field('License'),
    isForReuse: fileAt(folder, 'NAMESPACE') !== undefined,
    runtime: packages('Imports'),
    development: packages('Suggests'),
    runtimes: version ? [{ name: 'r', version }] : [],
    links: { issues: field('BugReports')?.trim() },
    commands: {
      install: fileAt(folder, 'renv.lock') && "Rscript -e 'renv::restore()'",
      build: 'R CMD build .',
      test: folderAt(folder, 'tests/testthat') && "Rscript -e 'testthat::test_local()'",
    },
  };
}

export const MANIFESTS: readonly ManifestFormat[] = [
  { label: 'R', language: 'R', files: ['DESCRIPTION'], read: readDescription },
];
