import { commandsIn } from '../../../text/shell.ts';
import {
  ALIASES,
  INTERPRETERS,
  LISTED_ONLY,
  PATTERN_PURPOSES,
  PLAIN,
  type Purpose,
  RUNNER_CHORES,
  SCRIPT_PURPOSES,
  SHELLS,
  TASK_RUNNERS,
  TELLING_FLAGS,
  VALUE_OPTIONS,
  WRAPPERS,
} from './programs.ts';
import { seenLine } from './seen-line.ts';

/** What a command does, without its arguments. */
export interface Action {
  pattern: string;
  purpose: Purpose;
  /** The program's name is in no table. Until it has succeeded, it may be text that was pasted by mistake. */
  isUnlisted: boolean;
  /** The pattern is all that was run, so it can be run again as it stands. */
  isWhole: boolean;
  /** As it was run, without what could be a secret. */
  line: string;
}

type Reduced = Pick<Action, 'pattern' | 'purpose'> & { isUnlisted?: boolean };

const MOST_NESTED_SHELLS = 3;
const LISTED_PROGRAMS = new Set([...PATTERN_PURPOSES.keys()].map((pattern) => pattern.split(' ')[0]));
// Short words, as people name programs and no generator makes a token.
const PROGRAM_NAME = /^[a-z]{1,16}(\d{1,2}[a-z]{0,6})?([-_.][a-z]{1,16}(\d{1,2}[a-z]{0,6})?){0,4}$/;
const CAPITALISED_SCRIPT = /^[A-Za-z][a-z]{1,14}([-_]?[A-Z][a-z]{1,14}){0,3}\.(sh|py|[cm]?[jt]s|rb|ps1)$/;
/** May have a folder, a version or an extension around the program's name. */
const DECORATED = /[/@.\d]/;
const SCRIPT_FOLDER = /^(\.\/)?(scripts?|bin|tools|hack)\/[^/]+$/;

/** The actions of a command line, each once and in order. Looking around and filters are none. `tasks` may be named. */
export function actionsIn(
  script: string,
  tasks: ReadonlySet<string>,
  isOurs: (path: string) => boolean = () => false,
  depth = 0,
): Action[] {
  const actions: Action[] = [];
  let hasMoved = false;
  let move = '';
  const add = (action: Action): void => {
    if (!actions.some(({ pattern }) => pattern === action.pattern)) actions.push(action);
  };
  for (const { words, isPiped } of commandsIn(script)) {
    hasMoved ||= words[0] === 'cd';
    // An absolute path mostly leads back to the project's top.
    if (words[0] === 'cd') move = /^[\w.]/.test(words[1] ?? '') ? `${move}${seenLine(words, 'cd', isOurs)} && ` : '';
    if (PLAIN.has(words[0] ?? '')) continue;
    const [path = '', ...rest] = unwrapped(words);
    const inline = SHELLS.has(programOf(path)) ? rest.findIndex((word) => /^-[a-z]*c$/.test(word)) : -1;
    if (inline >= 0 && depth < MOST_NESTED_SHELLS) {
      for (const action of actionsIn(rest[inline + 1] ?? '', tasks, isOurs, depth + 1))
        add({ ...action, isWhole: false });
      continue;
    }
    const reduced = reduce(path, rest, tasks);
    if (!reduced || (isPiped && reduced.isUnlisted)) continue;
    const { pattern, purpose, isUnlisted = false } = reduced;
    const named = words.map((word) => (word === path && path.startsWith('/') ? programOf(path) : word));
    const line =
      move + seenLine(named, `${pattern} ${programOf(path)} ${path.replace(/^(?!python[\d.]{1,4}$).*/s, '')}`, isOurs);
    add({ pattern, purpose, isUnlisted, line, isWhole: !hasMoved && !isPiped && words.join(' ') === pattern });
  }
  return actions;
}

function programOf(path: string): string {
  if (!DECORATED.test(path)) return path;
  return path.slice(path.lastIndexOf('/') + 1).replace(/^(python)[\d.]+$|(?<=.)@.*$|\.exe$/, '$1');
}

function unwrapped(words: string[]): string[] {
  let at = 0;
  while (at < words.length) {
    const program = programOf(words[at] ?? '');
    const ofPair = WRAPPERS.get(`${program} ${words[at + 1]}`);
    const valueOptions = ofPair ?? WRAPPERS.get(program);
    if (!valueOptions) break;
    if (program === 'command' && /^-[vV]$/.test(words[at + 1] ?? '')) return [];
    at += ofPair ? 2 : 1;
    while (/^(-|\w+=|[\d.]+[smhd]?$|\$)/.test(words[at] ?? '')) {
      const option = words[at++] ?? '';
      if (valueOptions.has(option)) at++;
      // What follows an unknown option may be its value, so only a listed program counts there.
      else if (/^-(?!-$|y$|-yes$)[^=]+$/.test(option) && !isKnownOrOption(words[at] ?? '')) at++;
    }
  }
  return words.slice(at);
}

function isKnownOrOption(word: string): boolean {
  const program = programOf(word);
  return word.startsWith('-') || [LISTED_PROGRAMS, TASK_RUNNERS, INTERPRETERS, PLAIN].some((set) => set.has(program));
}

function reduce(path: string, rest: string[], tasks: ReadonlySet<string>): Reduced | undefined {
  const name = programOf(path);
  if (rest.includes('--help') || rest[0] === '--version') return undefined;
  if (PLAIN.has(name)) return SCRIPT_FOLDER.test(path) ? unlisted(path) : undefined;
  if (INTERPRETERS.has(name) || SHELLS.has(name)) return interpreted(name, rest, tasks);
  const program = ALIASES.get(name) ?? name;
  const operands = operandsOf(program, rest);
  if (TASK_RUNNERS.has(program)) return task(program, operands, tasks);
  const found = listed(program, operands);
  if (found) {
    const flag = TELLING_FLAGS.get(found.pattern)?.find((telling) => rest.includes(telling));
    return flag ? { ...found, pattern: `${found.pattern} ${flag}` } : found;
  }
  if (LISTED_ONLY.has(program)) return undefined;
  return LISTED_PROGRAMS.has(program) ? { pattern: program, purpose: 'other' } : unlisted(path);
}

function operandsOf(program: string, rest: string[]): string[] {
  const operands: string[] = [];
  for (let at = 0; at < rest.length && operands.length < 3 && rest[at] !== '--'; at++) {
    const word = rest[at] ?? '';
    const isPnpmSwitch = program === 'pnpm' && word === '-w';
    if (VALUE_OPTIONS.has(word) && !isPnpmSwitch) at++;
    else if (!/^([-+]|\w+=|\d+$)/.test(word)) operands.push(word);
  }
  return operands;
}

/** The longest pattern of the table with which the command begins. */
function listed(program: string, operands: string[]): Reduced | undefined {
  for (let length = Math.min(2, operands.length); length >= 0; length--) {
    const pattern = [program, ...operands.slice(0, length)].join(' ');
    const purpose = PATTERN_PURPOSES.get(pattern);
    if (purpose) return { pattern, purpose };
  }
  return undefined;
}

function task(runner: string, operands: string[], tasks: ReadonlySet<string>): Reduced | undefined {
  const [first, second] = operands;
  const program = runner.endsWith('w') ? `./${runner}` : runner;
  if (first === undefined) return listed(program, []);
  if (RUNNER_CHORES.has(first)) return undefined;
  const own = listed(program, [first === 'i' ? 'install' : first]);
  if (own && own.pattern !== program) return own;
  const saysRun = (first === 'run' || first === 'task') && second !== undefined;
  const script = saysRun ? second : first;
  if (!saysRun && runner !== 'make' && LISTED_PROGRAMS.has(script) && !SCRIPT_PURPOSES.has(script)) {
    return listed(script, operands.slice(1));
  }
  const needsRun = saysRun && !/^(npm (test|start)$|pnpm |yarn )/.test(`${runner} ${script}`);
  const start = needsRun ? `${program} ${first}` : program;
  const parts = script.split(/[:_-]/);
  const purpose = purposeOf(parts);
  if (parts.every((part) => SCRIPT_PURPOSES.has(part)) || tasks.has(script))
    return { pattern: `${start} ${script}`, purpose };
  const [head = ''] = parts;
  if (!SCRIPT_PURPOSES.has(head)) return { pattern: `${start} *`, purpose: 'other' };
  return { pattern: `${start} ${script.slice(0, head.length + 1)}*`, purpose };
}

function purposeOf(nameParts: string[]): Purpose {
  return nameParts.map((part) => SCRIPT_PURPOSES.get(part)).find((it) => it && it !== 'other') ?? 'other';
}

function interpreted(interpreter: string, words: string[], tasks: ReadonlySet<string>): Reduced | undefined {
  const [first = '', ...rest] = /^-[ux]$/.test(words[0] ?? '') ? words.slice(1) : words;
  if (first === '-m') {
    const [name = '', ...options] = rest;
    if (LISTED_PROGRAMS.has(name)) return reduce(name, options, tasks);
    const own = unlisted(name);
    return own && { ...own, pattern: `${interpreter} -m ${own.pattern}` };
  }
  if (first === '--test') return { pattern: `${interpreter} --test`, purpose: 'test' };
  const isScript = /\.(sh|py|[cm]?[jt]s|rb|pl|php)$|^artisan$/.test(first);
  const found = isScript ? (listed(programOf(first), rest) ?? unlisted(first)) : undefined;
  return found && !SHELLS.has(interpreter) ? { ...found, pattern: `${interpreter} ${found.pattern}` } : found;
}

function unlisted(path: string): Reduced | undefined {
  const name = programOf(path);
  if (!(PROGRAM_NAME.test(name) || CAPITALISED_SCRIPT.test(name)) || /^\/tmp\/|:\/\//.test(path)) return undefined;
  const pattern = SCRIPT_FOLDER.test(path) ? path.replace(/^\.\//, '').replace(/[^/]+$/, name) : name;
  return { pattern, purpose: purposeOf(name.split(/[._-]/)), isUnlisted: true };
}
