// Where a runner's settings say that its tests lie.
import { captures } from '../../../text/loose-data.ts';
import { withoutComments } from '../../comments.ts';
import type { TestClaim } from '../../schema.ts';

/** The string, or the list of strings, under each key of this name. */
function stringsAt(config: string, key: string): string[] {
  const values = new RegExp(
    `\\b(?:${key})['"]?\\s*:\\s*(?:(?:path\\.)?(?:join|resolve)\\(__dirname,\\s*)?(\\[(?:\\s*['"][^'"]*['"],?)*|['"][^'"]*['"])`,
    'g',
  );
  return captures(withoutComments(config, 'slashes'), values).flatMap((value) => captures(value, /['"]([^'"]*)['"]/g));
}

const markIn = (pattern: string): string | undefined => /\*((?:[._-][a-z\d]+)+?\.)(?=[^.]*$)/.exec(pattern)?.[1];
const isBelow = (folder: string): boolean => /\w/.test(folder);

/** A glob claims the folder that it starts with. One that starts with a wildcard says too little. */
export function globClaims(key: string): (config: string) => TestClaim[] {
  return (config) =>
    stringsAt(config, key)
      .filter((glob) => !glob.startsWith('!') && /test|spec|cy|e2e/.test(glob))
      .map((glob) => ({ folder: /^([\w.-]+\/)*/.exec(glob.replace('<rootDir>/', ''))?.[0] ?? '', mark: markIn(glob) }))
      .filter(({ folder }) => isBelow(folder));
}

export function playwrightClaims(config: string): TestClaim[] {
  const patterns = stringsAt(config, 'testMatch');
  // Beside projects, a pattern usually picks one project's files, such as those that log in.
  const narrows = /\btestMatch\b/.test(config.split(/\bprojects\s*:/)[0] ?? '');
  const marks = narrows ? patterns.flatMap((pattern) => markIn(pattern) ?? []) : [undefined];
  return stringsAt(config, 'testDir')
    .flatMap((folder) => marks.map((mark) => ({ folder, mark })))
    .filter(({ folder, mark }) => isBelow(folder) || mark);
}
