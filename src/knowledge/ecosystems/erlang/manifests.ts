import { present } from '../../../text/lists.ts';
import type { Call } from '../../build-code/call.ts';
import { scanCalls } from '../../build-code/scan.ts';
import type { Declared, ManifestFormat, ManifestSource } from '../../manifest.ts';
import { folderAt, hasFile } from '../../tree.ts';

const atomOf = (term: Call | undefined): string | undefined => term?.text ?? term?.path;

/** The value of the first `{key, value}` among these terms. */
const valueAt = (terms: readonly Call[] = [], key: string): Call | undefined =>
  terms.find(({ path, args }) => path === '{' && atomOf(args[0]) === key)?.args[1];

function readRebar({ text, folder, head }: ManifestSource): Declared {
  const code = scanCalls(text, 'erlang');
  const terms = code.all('{').filter(({ parent }) => parent === code);
  const resource = folderAt(folder, 'src')?.files.find(({ name }) => name.endsWith('.app.src'));
  const application = scanCalls(head(resource), 'erlang').all('{');
  const version = valueAt(terms, 'minimum_otp_vsn')?.value;
  const [formats, checksTypes] = [code.has('erlfmt'), valueAt(terms, 'dialyzer') !== undefined];
  return {
    name: atomOf(valueAt(application, 'application')),
    version: valueAt(application, 'vsn')?.text,
    description: valueAt(application, 'description')?.text,
    licence: valueAt(application, 'licenses')?.value,
    isProgram: code.has(/^escript_/),
    isForReuse: !code.has('relx'),
    runtime: valueAt(terms, 'deps')?.args.flatMap((one) => atomOf(one.args[0] ?? one) ?? []),
    tools: present(['rebar3', formats && 'erlfmt', checksTypes && 'dialyzer']),
    runtimes: version ? [{ name: 'erlang', version }] : [],
    commands: {
      install: 'rebar3 get-deps',
      build: 'rebar3 compile',
      test: hasFile(folderAt(folder, 'test'), /_SUITE\.erl$/) ? 'rebar3 ct' : 'rebar3 eunit',
      lint: code.has('rebar3_lint') ? 'rebar3 lint' : undefined,
      format: formats ? 'rebar3 fmt -w' : undefined,
      typecheck: checksTypes ? 'rebar3 dialyzer' : undefined,
    },
  };
}

export const MANIFESTS: readonly ManifestFormat[] = [
  { label: 'rebar3', language: 'Erlang', registry: 'hex', files: ['rebar.config'], read: readRebar },
];
