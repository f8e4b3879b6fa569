// Turns a pipeline's scripts into commands that a person could type.
import { posix } from 'node:path';
import { type Command, parse, type SyntaxNode } from 'unbash';
import { entriesAt } from '../../text/loose-data.ts';
import { moved } from '../tasks/follow.ts';
import type { PipelineStep } from './pipeline.ts';

export type Variables = Record<string, string>;

/** Stands for what only a run of the pipeline knows. */
export const UNKNOWN = '$__unknown__';
/** Stands for the checkout's folder. */
export const CHECKOUT = '/__checkout__';

const LONGEST_SCRIPT = 16_384;
const LONGEST_COMMAND = 300;
const CHECKOUT_VARIABLE = /^(GITHUB_WORKSPACE|CI_PROJECT_DIR|TRAVIS_BUILD_DIR|BITBUCKET_CLONE_DIR|CI_WORKSPACE)$/;
const SECRET_NAME = /token|secret|passw|pwd|credential|auth|key|dsn/i;
const HOLDS_SECRET =
  /:\/\/[^\s/]*@|(token|secret|passw(or)?d|api[-_]?key)\w*=|--?[\w-]*(token|secret|passw(or)?d|key)\s/i;
/** These split the work between machines, or write reports for the pipeline. */
const FOR_THE_PIPELINE = /^--(shard|partition|splits?$|group=\d|(coverage-\w+|log-junit|junit-?xml|cov-report)(=|$))/;
/** Output for the pipeline to read, not a person. */
const MACHINE_FORMAT = / (-f|--(\w+-)?format)[ =](github(-actions)?|gitlab|json|sarif|checkstyle)(?= |$)/;
const FOR_WINDOWS = /%\w+%|\b[A-Z]:\\|\.(exe|bat|cmd|ps1)( |$)/;
/** The command does the same job without these. */
const DISPENSABLE =
  /^-(j|D\w)|^--?(python|jobs|parallel|threads|.*workers|seed|target$|.*(cov|report|output|log|result|cache))/i;
/** A mode such as `RAILS_ENV=test` decides which database a step prepares. */
const MODE = /^(?!NODE_)[A-Z]+_ENV$/;

const HAS_MODES = /^(?!docker|npm|yarn|pnpm|\S+ (install|deps\.get))/;

/** The scalars of a mapping, or of a list of `NAME=value`, without those that may be secrets. */
export function variablesOf(value: unknown, fill = (text: string): string => text): Variables {
  const pairs = Array.isArray(value) ? value.map((line) => String(line).split(/=(.*)/s)) : entriesAt(value);
  return Object.fromEntries(
    pairs.flatMap(([name, held]) =>
      held === undefined || (held !== null && typeof held === 'object') || SECRET_NAME.test(String(name))
        ? []
        : [[name, fill(String(held ?? ''))]],
    ),
  );
}

/** Where `cd` leads in a pipeline, which may spell out the checkout's folder. */
export const folderAfter = (folder: string | undefined, to: string): string | undefined =>
  to.startsWith(CHECKOUT) ? moved('', `.${to.slice(CHECKOUT.length)}`) : moved(folder, to);

function expanded(text: string, variables: Variables): string {
  const known = (name: string): string | undefined =>
    CHECKOUT_VARIABLE.test(name) ? CHECKOUT : Object.hasOwn(variables, name) ? variables[name] : undefined;
  return text.replace(/\$(?:(\w+)|\{(\w+)\})/g, (whole, bare, braced) => known(bare ?? braced) ?? whole);
}

/** Undefined when a word that matters is not known. */
function typedWords({ name, args }: Command, variables: Variables): string[] | undefined {
  const kept: string[] = [];
  for (const { text } of name ? [name, ...args] : []) {
    const word = expanded(text, variables);
    const option = /^-[^=]+$/.test(kept.at(-1) ?? '') && !word.startsWith('-') ? kept.at(-1) : undefined;
    const isUnknown = /[$`]/.test(word);
    if (option && (FOR_THE_PIPELINE.test(option) || (isUnknown && DISPENSABLE.test(option)))) kept.pop();
    else if (isUnknown && !DISPENSABLE.test(word)) return undefined;
    else if (!isUnknown && word !== '' && !(word.includes('=') && FOR_THE_PIPELINE.test(word))) kept.push(word);
  }
  return kept.at(-1) === '--' ? kept.slice(0, -1) : kept;
}

interface Shell {
  folder: string | undefined;
  variables: Variables;
}

/** The commands that a script always runs. What lies in a condition or a loop is left out. */
export function stepsOfScript(script: string, path: string, start: Shell): PipelineStep[] {
  function ofCommand(node: Command, shell: Shell): PipelineStep[] {
    const assignments = node.prefix.flatMap((one) =>
      one.type === 'Assignment' ? expanded(one.text, shell.variables) : [],
    );
    const program = node.name?.value;
    if (program === undefined || program === 'export') {
      const lines = [...assignments, ...node.args.map(({ text }) => expanded(text, shell.variables))];
      shell.variables = { ...shell.variables, ...variablesOf(lines, (text) => text.replace(/^(["'])(.*)\1$/, '$2')) };
      return [];
    }
    const words = typedWords(node, shell.variables);
    if (/^(cd|pushd|popd)$/.test(program)) {
      const to = words?.[1]?.replace(/["']/g, '');
      shell.folder = program === 'popd' || to === '-' ? start.folder : folderAfter(shell.folder, to ?? UNKNOWN);
      return [];
    }
    const { folder, variables } = shell;
    if (
      !words ||
      folder === undefined ||
      node.redirects.some((one) => !('operator' in one) || one.operator.startsWith('<'))
    )
      return [];
    const modes = Object.entries(variables).flatMap(([name, value]) =>
      MODE.test(name) &&
      HAS_MODES.test(words.join(' ')) &&
      /^test(ing)?$/.test(value) &&
      !assignments.some((one) => one.startsWith(`${name}=`))
        ? `${name}=${value}`
        : [],
    );
    const settings = assignments.filter((one) => !/[$`]|:\/\//.test(one) && !SECRET_NAME.test(one.split('=')[0] ?? ''));
    const command = [...modes, ...settings, ...words]
      .join(' ')
      .replace(MACHINE_FORMAT, '')
      // A matrix picks one of the versions that the runner has.
      .replace(/^(php|python3)[\d.]+ /, '$1 ')
      .replaceAll(CHECKOUT, posix.relative(`/${folder}`, '/') || '.');
    const isTypable = command.length <= LONGEST_COMMAND && !/\p{Cc}/u.test(command) && !HOLDS_SECRET.test(command);
    return isTypable && !FOR_WINDOWS.test(command) ? [{ command, folder, path }] : [];
  }

  function of(node: SyntaxNode, shell: Shell): PipelineStep[] {
    switch (node.type) {
      case 'Script':
      case 'CompoundList':
        return node.commands.flatMap((one) => of(one, shell));
      case 'Statement':
        return node.background ? [] : of(node.command, shell);
      case 'AndOr': {
        const fallback = node.operators.indexOf('||');
        const [first] = node.commands;
        if (first?.type === 'TestCommand' || (first?.type === 'Command' && /^(\[|test)$/.test(first.name?.value ?? '')))
          return [];
        return node.commands.slice(0, fallback < 0 ? undefined : fallback + 1).flatMap((one) => of(one, shell));
      }
      case 'Pipeline':
        return node.commands.slice(0, 1).flatMap((one) => of(one, shell));
      case 'Subshell':
        return of(node.body, { ...shell });
      case 'BraceGroup':
        return of(node.body, shell);
      case 'Command':
        return ofCommand(node, shell);
      default:
        return [];
    }
  }

  return script.length > LONGEST_SCRIPT ? [] : of(parse(script), { ...start });
}
