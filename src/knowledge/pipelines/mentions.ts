// What the text of a pipeline or a list of hooks shows to be run. It is read by line, as each CI has its own layout.
import { captures } from '../../text/loose-data.ts';
import type { Runtime } from '../manifest.ts';

const COMMAND =
  /^[ \t]*(?:- )?(?:(?:run|script|command): )?((?:(?:npx|uvx|pipx run|(?:uv|poetry|pdm) run|bundle exec|python3? -m|cargo|mix) |(?:\.\/)?vendor\/bin\/)?([a-z][\w-]*)(?: [^\n]*)?)$/gm;
const VERSION =
  /^[ \t]*(node|python|go|java|ruby|php|dotnet|elixir|deno|bun)[-_]?version: ["']?(\d[\w.]*)["']?[ \t]*$/gim;

export function programsRunIn(text: string): string[] {
  return [...text.matchAll(COMMAND)].flatMap(({ 1: line = '', 2: program = '', index }) =>
    // A continued line lists packages to install, and a bare word is an item of some list.
    text[index - 2] === '\\' || line === program ? [] : program,
  );
}

/** The ids of pre-commit hooks, and the tools that actions are named after. */
export function hookToolsIn(text: string): string[] {
  return [
    ...captures(text, /^[ \t]*-? *id: ["']?([\w-]+?)(?:-(?:check|format|docker|system))?["']?[ \t]*$/gm).filter(() =>
      /^[ \t]*hooks:/m.test(text),
    ),
    ...captures(text, /^[ \t]*-? *uses: ["']?[\w-]+\/(?:action-)?([\w-]+?)(?:-action)?(?:@|\/(?!upload))/gm),
  ];
}

export function runtimesSetUpIn(text: string): Runtime[] {
  return [...text.matchAll(VERSION)].map(([, name = '', version = '']) => ({ name: name.toLowerCase(), version }));
}
