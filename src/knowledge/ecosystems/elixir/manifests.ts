import type { Call } from '../../build-code/call.ts';
import { scanCalls } from '../../build-code/scan.ts';
import { type Declared, labelledLinks, type ManifestFormat, type ManifestSource } from '../../manifest.ts';
import { commandsOf } from '../../tasks/choose.ts';
import type { Task } from '../../tasks/task.ts';
import { fileAt } from '../../tree.ts';

/** The string that a key is given, with attributes such as `@version` put in. */
function textOf(key: Call): string | undefined {
  const attribute = (whole: string, name: string): string => key.constant(name)?.text ?? whole;
  const given = key.resolved;
  const text = /^\[?$/.test(given?.path ?? '') ? given?.strings[0]?.replace(/#\{(@\w+)\}/g, attribute) : undefined;
  return text?.includes('#{') ? undefined : text;
}

/** An umbrella has no `app`, so only its module says what it is called: `kiln_shop` for `KilnShop.Umbrella.MixProject`. */
function umbrellaName(code: Call): string | undefined {
  const module = /^(\w+)\./.exec(code.all('defmodule')[0]?.args[0]?.path ?? '')?.[1];
  return module
    ?.replace(/Umbrella$/, '')
    .replace(/(?<=[a-z\d])(?=[A-Z])/g, '_')
    .toLowerCase();
}

/** What follows a dependency's name. */
const SOURCE = /^[~><= ]*\d+\.|^(git|github|path|in_umbrella)$/;

/** A step is a Mix task, a shell command after `cmd`, or a function, which we do not follow. */
function aliasOf({ path: name, strings }: Call): Task {
  const body = strings.map((step) => (step.startsWith('cmd ') ? step.slice('cmd '.length) : `mix ${step}`));
  return { runner: 'mix', name, command: `mix ${name}`, body: body.length > 0 ? body : undefined };
}

function readMix({ text, folder }: ManifestSource): Declared {
  const code = scanCalls(text, 'elixir');
  const keys = code.filter(({ operator }) => operator === ':' || operator === '=>');
  // A dependency's options are not the project's.
  const own = keys.filter((key) => key.parent?.path !== '{' || key.parent.args[0]?.text === undefined);
  const sets = (...names: string[]): boolean => own.some(({ path }) => names.includes(path));
  const field = (name: string): string | undefined => own.flatMap((key) => (key.path === name && textOf(key)) || [])[0];
  const dependencies = code
    .all('{')
    .filter(({ args: [name, from] }) => name?.text && from && SOURCE.test(from.text ?? from.path));
  const isRuntime = (one: Call): boolean =>
    one.all('only').every(({ strings }) => strings.includes('prod')) &&
    one.all('optional')[0]?.args[0]?.path !== 'true';
  const namesOf = (calls: Call[]): string[] => calls.flatMap(({ args }) => args[0]?.text ?? []);
  const runtime = namesOf(dependencies.filter(isRuntime));
  const [isPackage, isWrapper, usesPhoenix] = [sets('package'), sets('apps_path'), runtime.includes('phoenix')];
  // An application may be published too, so that it can be installed as a script.
  const isForReuse = isPackage && !(usesPhoenix && sets('escript', 'releases'));
  const has = (wanted: string): boolean => namesOf(dependencies).includes(wanted);
  const isAlias = (key: Call): boolean =>
    key.parent?.path === '[' && key.enclosing('def defp')?.args[0]?.path === 'aliases';
  const declaredTasks = own.filter(isAlias).map(aliasOf);
  const version = field('elixir');
  const labelled = own.map((key) => [key.path.split(' ').at(-1) ?? '', textOf(key)] as const);
  return {
    name: field('app') ?? code.setting('@app @app_name') ?? (isWrapper ? umbrellaName(code) : undefined),
    version: field('version'),
    description: field('description'),
    licence: field('licenses'),
    isPrivate: !isPackage || sets('organization'),
    isWrapper,
    isProgram: sets('escript'),
    // With no application to start, it is only code for others to call.
    isForReuse: isForReuse || !(usesPhoenix || isWrapper || sets('mod', 'escript', 'releases')),
    runtime,
    development: namesOf(dependencies.filter((one) => !isRuntime(one))),
    links: labelledLinks(labelled.filter(([, url]) => url?.startsWith('http'))),
    tools: ['mix'],
    runtimes: version ? [{ name: 'elixir', version }] : [],
    uses: dependencies.flatMap((one) => one.setting('path') ?? []),
    tasks: commandsOf(declaredTasks),
    declaredTasks,
    commands: {
      install: 'mix deps.get',
      lint: has('credo') ? 'mix credo' : undefined,
      format: fileAt(folder, '.formatter.exs') ? 'mix format' : undefined,
      typecheck: has('dialyxir') ? 'mix dialyzer' : undefined,
      build: 'mix compile',
      test: 'mix test',
      run: !isForReuse && usesPhoenix ? 'mix phx.server' : undefined,
    },
  };
}

export const MANIFESTS: readonly ManifestFormat[] = [
  { label: 'Mix', language: 'Elixir', registry: 'hex', files: ['mix.exs'], marksPackage: true, read: readMix },
];
