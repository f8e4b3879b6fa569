import { captures } from '../../../text/loose-data.ts';
import { withoutComments } from '../../comments.ts';
import { type Declared, type ManifestFormat, type ManifestSource, quotedAfter } from '../../manifest.ts';
import { folderAt } from '../../tree.ts';

function readRebar({ text, folder, head }: ManifestSource): Declared {
  const code = withoutComments(text, 'percent');
  const resource = folderAt(folder, 'src')?.files.find(({ name }) => name.endsWith('.app.src'));
  const application = withoutComments(head(resource), 'percent');
  // Only each dependency's own name is left once the tuples inside it are gone.
  const listed = (/^\{deps,\s*\[([\s\S]*?)\]\s*\}\./m.exec(code)?.[1] ?? '').replace(/"[^"]*"/g, '');
  const flattened = listed.replace(/\{\s*(\w+)\s*,(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}/g, '$1');
  return {
    name: /\{application,\s*'?(\w+)/.exec(application)?.[1],
    version: quotedAfter(application, /\{vsn,/),
    description: quotedAfter(application, /\{description,/),
    licence: quotedAfter(application, /\{licenses,\s*\[/),
    isProgram: /\{escript_/.test(code),
    isForReuse: !/\{relx,/.test(code),
    runtime: captures(flattened, /(\w+)/g),
    commands: { build: 'rebar3 compile', test: 'rebar3 eunit' },
  };
}

export const MANIFESTS: readonly ManifestFormat[] = [
  { label: 'rebar3', language: 'Erlang', registry: 'hex', files: ['rebar.config'], read: readRebar },
];
