import { parseJson } from '../../../text/formats.ts';
import { at, keysAt, textAt, textsAt } from '../../../text/loose-data.ts';
import { shellWord } from '../../../text/printable.ts';
import type { Declared, ManifestFormat, ManifestSource } from '../../manifest.ts';
import { fileAt } from '../../tree.ts';

const TEST_RUNNERS: readonly [dependency: string, command: string][] = [
  ['pestphp/pest', 'vendor/bin/pest'],
  ['phpunit/phpunit', 'vendor/bin/phpunit'],
];

function readComposer({ text, folder }: ManifestSource): Declared {
  const data = parseJson(text);
  const script = (name: string): string | undefined => (at(data, 'scripts', name) ? `composer ${name}` : undefined);
  // PHP itself and its extensions are required too, but have no vendor.
  const packages = (key: string): string[] => keysAt(data, key).filter((name) => name.includes('/'));
  const [name, licence, program] = [textAt(data, 'name'), textsAt(data, 'license')[0], textsAt(data, 'bin')[0]];
  const development = packages('require-dev');
  const isPrivate = !name || licence === 'proprietary';
  const serve = fileAt(folder, 'artisan') ? 'php artisan serve' : undefined;
  return {
    name,
    version: textAt(data, 'version'),
    description: textAt(data, 'description'),
    licence,
    isPrivate,
    isProgram: program !== undefined,
    isForReuse: !isPrivate && !serve && textAt(data, 'type') !== 'project',
    runtime: packages('require'),
    development,
    links: {
      repository: textAt(data, 'support', 'source'),
      homepage: textAt(data, 'homepage'),
      documentation: textAt(data, 'support', 'docs'),
      issues: textAt(data, 'support', 'issues'),
    },
    commands: {
      build: script('build'),
      test: script('test') ?? TEST_RUNNERS.find(([runner]) => development.includes(runner))?.[1],
      run: script('start') ?? serve ?? (program && `php ${shellWord(program)}`),
    },
  };
}

export const MANIFESTS: readonly ManifestFormat[] = [
  {
    label: 'Composer',
    language: 'PHP',
    registry: 'packagist',
    files: ['composer.json'],
    marksPackage: true,
    read: readComposer,
  },
];
