import { parseJson } from '../../../text/formats.ts';
import { at, captures, entriesAt, isRecord, keysAt, textAt } from '../../../text/loose-data.ts';
import type { Declared, ManifestFormat, ManifestSource } from '../../manifest.ts';
import { type FolderView, fileAt, hasFile } from '../../tree.ts';

const LOCK_FILES: readonly [RegExp, string][] = [
  [/^pnpm-(lock|workspace)\.yaml$/, 'pnpm'],
  [/^yarn\.lock$/, 'yarn'],
  [/^bun\.lockb?$/, 'bun'],
  [/^package-lock\.json$/, 'npm'],
];

const RUN_SCRIPTS = ['start', 'dev', 'serve'];
// A bare `-p` means other things to most programs.
const PORT_OPTION =
  /(?:(?<!\S)(?:--port[= ]|PORT=)|\b(?:next|nuxt|gatsby|serve|http-server)\b[^&|;]{0,200}? -p )(?:\$\{PORT:-)?(\d{2,5})\b/g;

function packageManagerOf({ upward, parsed }: ManifestSource): string {
  const chosenIn = (above: FolderView): string | undefined => {
    const declared = textAt(parsed(fileAt(above, 'package.json'), parseJson), 'packageManager') ?? '';
    return /^(npm|pnpm|yarn|bun)@/.exec(declared)?.[1] ?? LOCK_FILES.find(([lock]) => hasFile(above, lock))?.[1];
  };
  return upward().map(chosenIn).find(Boolean) ?? 'npm';
}

function readPackage(source: ManifestSource): Declared {
  const data = parseJson(source.text);
  if (!isRecord(data)) throw new Error('not a JSON object');
  const manager = packageManagerOf(source);
  const command = (script: string): string | undefined => {
    const body = textAt(data, 'scripts', script);
    // `npm init` writes a test script that only fails.
    if (!body || body.includes('no test specified')) return undefined;
    // `bun test` would start Bun's own runner instead of the script.
    return manager !== 'bun' && /^(test|start)$/.test(script) ? `${manager} ${script}` : `${manager} run ${script}`;
  };
  const isPrivate = data.private === true || data.private === 'true';
  const isProgram = Boolean(textAt(data, 'bin')) || keysAt(data, 'bin').length > 0;
  const offersCode = ['exports', 'types', 'typings', 'module', 'files'].some((field) => field in data);
  const isPlugin = keysAt(data, 'peerDependencies').length > 0;
  const isForReuse = isPlugin || (offersCode && !isPrivate) || (!isPrivate && 'main' in data && !command('start'));
  // A library's `dev` script is a watcher, not a way to run it.
  const run = isForReuse && !isProgram ? undefined : RUN_SCRIPTS.map(command).find(Boolean);
  return {
    name: textAt(data, 'name'),
    version: textAt(data, 'version'),
    description: textAt(data, 'description'),
    licence: textAt(data, 'license') ?? textAt(data, 'license', 'type'),
    language: fileAt(source.folder, 'tsconfig.json') ? 'TypeScript' : undefined,
    isPrivate,
    isWrapper:
      ('workspaces' in data || hasFile(source.folder, /^(pnpm-workspace\.yaml|lerna\.json)$/)) &&
      (isPrivate || !(offersCode || isProgram || 'main' in data)),
    isProgram,
    isForReuse,
    runtime: keysAt(data, 'dependencies'),
    development: ['devDependencies', 'peerDependencies', 'optionalDependencies'].flatMap((key) => keysAt(data, key)),
    links: {
      repository: textAt(data, 'repository') ?? textAt(data, 'repository', 'url'),
      homepage: textAt(data, 'homepage'),
      issues: textAt(data, 'bugs') ?? textAt(data, 'bugs', 'url'),
    },
    commands: { build: command('build'), test: command('test'), run },
    ports: run ? RUN_SCRIPTS.flatMap((script) => captures(textAt(data, 'scripts', script) ?? '', PORT_OPTION)) : [],
  };
}

function readDeno({ text }: ManifestSource): Declared {
  const data = parseJson(text);
  const task = (name: string): string | undefined => (at(data, 'tasks', name) ? `deno task ${name}` : undefined);
  return {
    name: textAt(data, 'name'),
    version: textAt(data, 'version'),
    licence: textAt(data, 'license'),
    isPrivate: at(data, 'publish') === false,
    isWrapper: Boolean(at(data, 'workspace')) && !at(data, 'exports'),
    isForReuse: Boolean(at(data, 'exports')),
    runtime: entriesAt(data, 'imports').flatMap(
      ([, specifier]) => /^(?:npm|jsr):\/?(@?[^@]+)/.exec(textAt(specifier) ?? '')?.[1] ?? [],
    ),
    commands: { build: task('build'), test: task('test') ?? 'deno test', run: RUN_SCRIPTS.map(task).find(Boolean) },
  };
}

export const MANIFESTS: readonly ManifestFormat[] = [
  {
    label: 'Node.js',
    language: 'JavaScript',
    registry: 'npm',
    files: ['package.json'],
    marksPackage: true,
    read: readPackage,
  },
  { label: 'Deno', language: 'TypeScript', files: ['deno.json{,c}'], read: readDeno },
];
