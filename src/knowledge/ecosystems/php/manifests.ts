import { parseJson } from '../../../text/formats.ts';
import { at, keysAt, listAt, textAt, textsAt } from '../../../text/loose-data.ts';
import { shellWord } from '../../../text/printable.ts';
import type { Commands, Declared, ManifestFormat, ManifestSource } from '../../manifest.ts';
import { commandsOf } from '../../tasks/choose.ts';
import type { Task } from '../../tasks/task.ts';
import { type FolderView, fileAt, hasFile } from '../../tree.ts';

/** Each tool's packages, the settings without which it needs arguments, and its commands. The later wins. */
const PROGRAMS: readonly [packages: RegExp, settings: RegExp | undefined, commands: Commands][] = [
  [/^phpunit\/phpunit$/, undefined, { test: 'phpunit' }],
  [/^codeception\/codeception$/, /^codeception\./, { test: 'codecept run' }],
  [/^pestphp\/pest$/, undefined, { test: 'pest' }],
  [/\/(php_codesniffer|wpcs|coding-standard)$/, /^\.?phpcs\.xml/, { lint: 'phpcs', format: 'phpcbf' }],
  [/php-cs-fixer/, /^\.php[-_]cs/, { format: 'php-cs-fixer fix' }],
  [/\/easy-coding-standard$/, /^ecs\.php$/, { lint: 'ecs check', format: 'ecs check --fix' }],
  [/^laravel\/pint$/, undefined, { lint: 'pint --test', format: 'pint' }],
  [/^vimeo\/psalm$/, /^psalm\.xml/, { typecheck: 'psalm' }],
  [/^phpstan\/|\/larastan$/, /^phpstan(\.dist)?\.neon/, { typecheck: 'phpstan analyse' }],
];

function programCommands(folder: FolderView, packages: string[], binaries: string): Commands {
  return Object.fromEntries(
    PROGRAMS.filter(
      ([names, settings]) => packages.some((name) => names.test(name)) && (!settings || hasFile(folder, settings)),
    )
      .flatMap(([, , commands]) => Object.entries(commands))
      .map(([job, command]) => [job, `${binaries}/${command}`]),
  );
}

/** `@php` and `@composer` are those programs, and any other `@name` is another script. */
function scriptsOf(data: unknown): Task[] {
  return keysAt(data, 'scripts').map((name) => ({
    runner: 'composer',
    name,
    command: `composer ${name}`,
    body: textsAt(data, 'scripts', name)
      .filter((step) => !/^@putenv |::disableProcessTimeout$/.test(step))
      .map((step) => step.replace(/^@(?=(php|composer) )/, '').replace(/^@/, 'composer ')),
  }));
}

function readComposer({ text, folder }: ManifestSource): Declared {
  const data = parseJson(text);
  // Of the platform's requirements, which have no vendor, only the drivers say something.
  const packages = (key: string): string[] =>
    keysAt(data, key).filter((name) =>
      /\/|^ext-(pdo_|pgsql|mysqli|sqlite3|mongodb|redis|memcached|rdkafka)/.test(name),
    );
  const [name, licence, program] = [textAt(data, 'name'), textsAt(data, 'license')[0], textsAt(data, 'bin')[0]];
  const development = packages('require-dev');
  const isPrivate = !name || licence === 'proprietary';
  const hasFrontController = fileAt(folder, 'public/index.php') !== undefined;
  const plainServe = hasFrontController ? 'php -S localhost:8000 -t public' : undefined;
  const serve = fileAt(folder, 'artisan') ? 'php artisan serve' : plainServe;
  const isExtension = /^(wordpress|drupal)-/.test(textAt(data, 'type') ?? '');
  const binaries = textAt(data, 'config', 'bin-dir') ?? `${textAt(data, 'config', 'vendor-dir') ?? 'vendor'}/bin`;
  const version = textAt(data, 'require', 'php');
  const declaredTasks = scriptsOf(data);
  return {
    name,
    version: textAt(data, 'version'),
    description: textAt(data, 'description'),
    licence,
    isPrivate,
    entryPoints: textsAt(data, 'bin'),
    isProgram: program !== undefined,
    isForReuse: isExtension || (!isPrivate && !serve && textAt(data, 'type') !== 'project'),
    runtime: packages('require'),
    development,
    links: {
      repository: textAt(data, 'support', 'source'),
      homepage: textAt(data, 'homepage'),
      documentation: textAt(data, 'support', 'docs'),
      issues: textAt(data, 'support', 'issues'),
    },
    tools: ['composer'],
    runtimes: version ? [{ name: 'php', version }] : [],
    uses: listAt(data, 'repositories').flatMap((one) => (at(one, 'type') === 'path' ? textsAt(one, 'url') : [])),
    tasks: commandsOf(declaredTasks),
    declaredTasks,
    commands: {
      install: 'composer install',
      ...programCommands(folder, development, shellWord(binaries.replace(/\/$/, ''))),
      run: serve ?? (program && `php ${shellWord(program)}`),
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
