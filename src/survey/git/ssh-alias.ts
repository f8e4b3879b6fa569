import { basename, dirname, join, resolve } from 'node:path';
import { PatternList } from '../../file-index/patterns.ts';
import { readRuleFile } from '../../file-index/repository.ts';
import { type PathTest, withoutOffLimits } from '../../file-index/without-off-limits.ts';
import { attempt } from '../../system/files.ts';
import type { System } from '../../system/system.ts';
import { words } from '../../text/lists.ts';
import { expandHome } from '../../text/paths.ts';
import { isForge } from '../../text/urls.ts';

const MOST_NESTED_FILES = 3;

/** As in a `Host` line, where one negation outweighs every match. */
function matches(name: string, patterns: string[]): boolean {
  const list = patterns.map((it) => ({ text: it.replace(/^!/, ''), value: !it.startsWith('!') }));
  return new PatternList(list.sort((a, b) => Number(b.value) - Number(a.value))).match('', name, false) === true;
}

/** The host behind an alias in the user's SSH settings. `ssh -G` would run the commands of their `Match` lines. */
export function sshHostName({ files: all, home }: System, alias: string, isOffLimits?: PathTest): string {
  if (isForge(`${alias}/`)) return alias;
  const files = withoutOffLimits(all, isOffLimits);
  const included = (pattern: string): string[] => {
    const path = resolve(home, '.ssh', expandHome(home, pattern));
    const names = (attempt(() => files.list(dirname(path))) ?? []).map(({ name }) => name).sort();
    return names.filter((name) => matches(name, [basename(path)])).map((name) => join(dirname(path), name));
  };
  function* hostNames(path: string, depth: number): Generator<string> {
    let applies = true;
    for (const line of readRuleFile(files, path).split('\n')) {
      const [keyword = '', ...values] = words(line.replace('=', ' ').replaceAll('"', ''));
      if (/^(host|match)$/i.test(keyword)) applies = /^host$/i.test(keyword) && matches(alias, values);
      else if (applies && /^hostname$/i.test(keyword) && values[0]) yield values[0].replaceAll('%h', alias);
      else if (applies && /^include$/i.test(keyword) && depth < MOST_NESTED_FILES)
        for (const file of values.flatMap(included)) yield* hostNames(file, depth + 1);
    }
  }
  const [first = alias] = hostNames(join(home, '.ssh', 'config'), 0);
  return first;
}
