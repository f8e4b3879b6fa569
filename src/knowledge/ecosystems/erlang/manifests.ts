import { present } from '../../../text/lists.ts';
import { captures } from '../../../text/loose-data.ts';
import { withoutComments } from '../../comments.ts';
import { type Declared, type ManifestFormat, type ManifestSource, quotedAfter } from '../../manifest.ts';
import { folderAt, hasFile } from '../../tree.ts';

function readRebar({ text, folder, head }: ManifestSource): Declared {
  const code = withoutComments(text, 'percent');
  const resource = folderAt(folder, 'src')?.files.find(({ name }) => name.endsWith('.app.src'));
  const application = withoutComments(head(resource), 'percent');
  // Only each dependency's own name is left once the tuples inside it are gone.
  const listed = (/^\{deps,\s*\[([\s\S]*?)\]\s*\}\./m.exec(code)?.[1] ?? '').replace(/"[^"]*"/g, '');
  const flattened = listed.replace(/\{\s*(\w+)\s*,(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}/g, '$1');
  const version = quotedAfter(code, /\{minimum_otp_vsn,/);
  const [formats, checksTypes] = [/\berlfmt\b/.test(code), /^\{dialyzer,/m.test(code)];
  return {
    name: /\{application,\s*'?(\w+)/.exec(application)?.[1],
    version: quotedAfter(application, /\{vsn,/),
    description: quotedAfter(application, /\{description,/),
    licence: quotedAfter(application, /\{licenses,\s*\[/),
    isProgram: /\{escript_/.test(code),
    isForReuse: !/\{relx,/.test(code),
    runtime: captures(flattened, /(\w+)/g),
    tools: present(['rebar3', formats && 'erlfmt', checksTypes && 'dialyzer']),
    runtimes: version ? [{ name: 'erlang', version }] : [],
    commands: {
      install: 'rebar3 get-deps',
      build: 'rebar3 compile',
      test: hasFile(folderAt(folder, 'test'), /_SUITE\.erl$/) ? 'rebar3 ct' : 'rebar3 eunit',
      lint: /\brebar3_lint\b/.test(code) ? 'rebar3 lint' : undefined,
      format: formats ? 'rebar3 fmt -w' : undefined,
      typecheck: checksTypes ? 'rebar3 dialyzer' : undefined,
    },
  };
}

export const MANIFESTS: readonly ManifestFormat[] = [
  { label: 'rebar3', language: 'Erlang', registry: 'hex', files: ['rebar.config'], read: readRebar },
];
