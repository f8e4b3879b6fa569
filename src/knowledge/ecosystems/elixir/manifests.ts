import { captures } from '../../../text/loose-data.ts';
import { withoutComments } from '../../comments.ts';
import { tasksByName } from '../../job-names.ts';
import { type Declared, labelledLinks, type ManifestFormat, type ManifestSource, quotedAfter } from '../../manifest.ts';
import { fileAt } from '../../tree.ts';

/** Puts the values of string attributes such as `@version` where they are used. */
function withAttributesInlined(code: string): string {
  const values = new Map(
    [...code.matchAll(/^[ \t]*@(\w+)[ \t]+"([^"\n]*)"/gm)].map(([, name, value]) => [name, value]),
  );
  return code.replace(/#\{@(\w+)\}|@(?<=[:>] *@)(\w+)/g, (whole, inner?: string, bare?: string) => {
    const value = values.get(inner ?? bare);
    return value === undefined ? whole : inner ? value : `"${value}"`;
  });
}

/** An umbrella has no `app`, so only its module says what it is called: `kiln_shop` for `KilnShop.Umbrella.MixProject`. */
function umbrellaName(code: string): string | undefined {
  const module = /^defmodule (\w+)\./m.exec(code)?.[1];
  return module
    ?.replace(/Umbrella$/, '')
    .replace(/(?<=[a-z\d])(?=[A-Z])/g, '_')
    .toLowerCase();
}

function readMix({ text, folder }: ManifestSource): Declared {
  const code = withAttributesInlined(withoutComments(text, 'hash'));
  const field = (key: string): string | undefined => quotedAfter(code, new RegExp(`\\b${key}:\\s*\\[?`));
  const dependencies = [
    ...code.matchAll(/\{:(\w+),\s*((?:"[~><= ]*\d|(?:git|github|path|in_umbrella):)[^}]{0,1000})\}/g),
  ];
  const isRuntime = (options = ''): boolean => !/\bonly:(?!.*:prod)|optional:\s*true/.test(options);
  const runtime = dependencies.flatMap(([, name, options]) => (name && isRuntime(options) ? name : []));
  const isPackage = /\bpackage:/.test(code);
  const usesPhoenix = runtime.includes('phoenix');
  // An application may be published too, so that it can be installed as a script.
  const isForReuse = isPackage && !(usesPhoenix && /\b(escript|releases):/.test(code));
  const isWrapper = /\bapps_path:/.test(code);
  const has = (wanted: string): boolean => dependencies.some(([, name]) => name === wanted);
  const aliases = /\bdefp? aliases\b[\s\S]*?^ {2}end/m.exec(code)?.[0] ?? '';
  const version = field('elixir');
  const labelled = [...code.matchAll(/\b(\w+)"?\s*(?:=>|:)\s*"(http[^"]+)"/g)];
  return {
    name:
      /(?:\bapp:\s*|^[ \t]*@app(?:_name)?\s+):(\w+)/m.exec(code)?.[1] ?? (isWrapper ? umbrellaName(code) : undefined),
    version: field('version'),
    description: field('description'),
    licence: field('licenses'),
    isPrivate: !isPackage || /\borganization:/.test(code.replace(/\{:\w+,[^}]{0,1000}\}/g, '')),
    isWrapper,
    isProgram: /\bescript:/.test(code),
    // With no application to start, it is only code for others to call.
    isForReuse: isForReuse || !(usesPhoenix || isWrapper || /\b(mod|escript|releases):/.test(code)),
    runtime,
    development: dependencies.flatMap(([, name, options]) => (name && !isRuntime(options) ? name : [])),
    links: labelledLinks(labelled.flatMap(([, label = '', url]) => (label === 'git' ? [] : [[label, url] as const]))),
    tools: ['mix'],
    runtimes: version ? [{ name: 'elixir', version }] : [],
    uses: captures(code, /\{:\w+,[^}]{0,200}\bpath:\s*"([^"#]+)"/g),
    tasks: tasksByName(captures(aliases, /^\s*"?([\w.]+)"?:\s/gm), (alias) => `mix ${alias}`),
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
