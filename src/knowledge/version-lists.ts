// The files of version managers that pin several runtimes at once.
import { words } from '../text/lists.ts';
import type { Runtime } from './manifest.ts';
import type { FileNames } from './names.ts';

const SPELLINGS = new Map([
  ['nodejs', 'node'],
  ['golang', 'go'],
  ['dotnet-core', 'dotnet'],
]);
// These files pin linters and other tools as well.
const RUNTIMES = new Set(
  words(`node deno bun python go rust java kotlin scala clojure php ruby dotnet elixir erlang gleam dart flutter swift zig
    terraform opentofu lua perl julia r crystal nim ghc ocaml`),
);

function pinned(text: string, line: RegExp): Runtime[] {
  return [...text.matchAll(line)]
    .map(([, name = '', version = '']) => ({ name: SPELLINGS.get(name) ?? name, version }))
    .filter(({ name }) => RUNTIMES.has(name));
}

export const VERSION_LISTS: readonly (FileNames & { read(text: string): Runtime[] })[] = [
  { files: ['.tool-versions'], read: (text) => pinned(text, /^([\w-]+)[ \t]+([^\s#]+)/gm) },
  {
    files: ['{,.}mise.toml'],
    read: (text) =>
      pinned(
        /^\[tools\][^\n]*((?:\n(?!\[).*)*)/m.exec(text)?.[1] ?? '',
        /^"?([\w-]+)"? *= *(?:\[ *|\{ *version *= *)?["']([^"'\n]+)/gm,
      ),
  },
];
