// How a program is reached through others, and how a task is asked for.
import { words } from '../../text/lists.ts';

/** What only starts the rest of the line, with its own options. */
const WRAPPER = new RegExp(
  `^(?:${[
    String.raw`\w+=\S*|sudo|time|exec|env|nice|command|cross-env(?:-shell)?|xvfb-run|xargs|nyc|c8|npx|bunx|pnpx|uvx`,
    String.raw`timeout \S+|dotenvx?(?: run)?(?: -[ecf] \S+)*|mise (?:exec|x)|(?:bundle|npm|pnpm|yarn|composer) (?:exec|dlx)`,
    '(?:uv|poetry|pipx|rye) run|coverage run|go tool',
    String.raw`\$\S+(?= \S*bin/)`,
    String.raw`python[\d.]*(?: -[WX] ?\S+| -[A-Za-ln-z]+)* -m|php(?: -d ?\S+)*(?= \S*(?:bin/|artisan|\.phar))|python[\d.]*(?= \S*manage\.py)`,
  ].join(
    '|',
  )})(?: (?:--(?:with|group|extra|python|project|package|directory|env-file|source|rcfile)|-p) \\S+| -\\S*)* (?=\\S)`,
);

/** A command on one line, without what wraps its program. An installed program loses its folder. */
export function unwrapped(command: readonly string[]): string {
  let line = command
    .map((word) => word.replace(/\s+/g, '\u00a0'))
    .join(' ')
    .slice(0, 2000);
  for (let before = ''; before !== line; ) {
    before = line;
    line = line
      .replace(/^(?:\S*(?:\bbin|\})\/|\S*\/(?=(?:gradlew|mvnw|manage\.py|artisan)\b))(?=[^\s/]+( |$))/, '')
      .replace(/^go run \S*\/([\w-]+)(?:\/v\d+)?@\S+/, '$1')
      .replace(/^([\w-]+)(?:@\S+|\.phar)/, '$1')
      .replace(WRAPPER, '');
  }
  return line;
}

interface Runner {
  /** As a task's `runner` spells it. */
  runner: string;
  start: RegExp;
  /** Every operand names a task. Otherwise the first does, and the rest are its arguments. */
  takesMany?: true;
  /** The options that move it to another folder. */
  folder?: string;
  /** Other options that take a value. */
  valued?: string;
  /** The options that aim it at tasks which are not those of its folder. */
  elsewhere?: string;
}

const RUNNERS: readonly Runner[] = [
  {
    runner: 'npm',
    start: /^(npm|pnpm|yarn|bun(?! (test|build)\b)|node(?= --run))( |$)/,
    folder: '--prefix -C --dir --cwd',
    elsewhere: '--filter -F -r --recursive --workspace --workspaces -w -ws',
  },
  { runner: 'npm', start: /^(run-[sp]|npm-run-all2?|concurrently) /, takesMany: true, valued: '-n -c --names' },
  { runner: 'deno', start: /^deno task /, folder: '--cwd' },
  { runner: 'composer', start: /^composer /, folder: '-d --working-dir' },
  { runner: 'make', start: /^g?make( |$)/, takesMany: true, folder: '-C --directory', elsewhere: '-f --file' },
  { runner: 'just', start: /^just( |$)/, takesMany: true, elsewhere: '-f --justfile' },
  { runner: 'task', start: /^task( |$)/, takesMany: true, folder: '-d --dir', elsewhere: '-t --taskfile' },
  { runner: 'taskipy', start: /^task / },
  { runner: 'mise', start: /^mise( r)? /, folder: '-C --cd' },
  { runner: 'mix', start: /^mix / },
  { runner: 'rake', start: /^(rake|rails)( |$)/, takesMany: true },
  { runner: 'tox', start: /^tox( |$)/, takesMany: true, valued: '-c' },
  { runner: 'nox', start: /^nox( |$)/, takesMany: true, valued: '-p --python' },
  ...words('poe pdm hatch pixi pipenv melos').map((runner) => ({ runner, start: new RegExp(`^${runner} `) })),
];

/** A command that may ask a runner for tasks. */
export interface Invocation {
  runner: string;
  /** Empty for the runner's default. A name may hold a `*`. */
  names: string[];
  /** What is handed on to the task. */
  args: string[];
  /** Relative to where the command is typed. Undefined when it cannot be told. */
  folder: string | undefined;
}

function invocationOf(line: string, { runner, start, takesMany, ...options }: Runner): Invocation {
  const found: Invocation = { runner, names: [], args: [], folder: '.' };
  const rest = line.replace(start, '').split(' ').filter(Boolean);
  const isAmong = (list: string | undefined, option: string): boolean => list?.split(' ').includes(option) ?? false;
  for (let word = rest.shift(); word !== undefined && word !== '--'; word = rest.shift()) {
    const [option = '', value] = word.split('=');
    const isNamed = !takesMany && found.names.length > 0;
    // Only npm still reads its own options after the task's name.
    const isOwn = !isNamed || line.startsWith('npm ');
    if (isOwn && isAmong(options.folder, option)) found.folder = value ?? rest.shift();
    else if (isOwn && isAmong(options.valued, word)) rest.shift();
    else if (isOwn && isAmong(options.elsewhere, option)) {
      const target = value ?? (/^(-r|--recursive|--workspaces|-ws)$/.test(word) ? undefined : rest.shift());
      // A workspace's member is asked for by its folder, or by a name that is often the same.
      found.folder = runner === 'npm' && found.folder === '.' ? target : undefined;
    } else if (isNamed) found.args.push(word);
    else if (/^run(-script)?$/.test(word) && (!takesMany || runner === 'tox') && rest.length > 0) continue;
    else if (!/^-|=|^\d+$|^\$/.test(word))
      found.names.push(...word.replace(/^(npm|pnpm|yarn|bun)(:|\u00a0(run\u00a0)?)/, '').split(','));
  }
  return { ...found, args: [...found.args, ...rest] };
}

/** Takes an unwrapped line. There may be several, as runners share a command. */
export function invocationsOf(line: string): Invocation[] {
  return RUNNERS.filter(({ start }) => start.test(line)).map((runner) => invocationOf(line, runner));
}
