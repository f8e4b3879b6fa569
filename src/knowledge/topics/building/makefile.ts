import { words } from '../../../text/lists.ts';
import { captures } from '../../../text/loose-data.ts';
import type { Task } from '../../tasks/task.ts';

interface Target {
  name: string;
  steps: string[];
  needs: string[];
  needsArgument: boolean;
}

const ASKS_FOR_VARIABLE =
  /\$\(error\b|\$\{\w+:\?|MAKECMDGOALS|\bcheck_defined\b|(test|\[) -[nz] "?\$[({]\w+[)}].*\b(exit|false)\b/;
const COMPILES =
  /\$[({](CC|CXX|LD|AR|LINK\.\w+)[)}]|(^|[\s@])(cc|gcc|g\+\+|clang(\+\+)?|javac|rustc|ghc)\s|\b(go|cargo|zig|swift|dotnet|GO[)}]|CARGO[)}]) build\b|cmake --build/m;
/** Make stops at a recipe that is indented with spaces. */
const SPACED_RECIPE = /^ +(?!(ifn?eq|ifn?def|else|endif|[-s]?include|(un)?export|define|vpath)\b)[@\w./][^=:$]*$/;
const LONGEST_VALUE = 500;

/** Continued lines are joined, and leave empty ones so that each keeps its number. Throws at an unfinished merge. */
export function logicalLines(text: string): string[] {
  const lines = text.split(/\r?\n/);
  const conflict = lines.findIndex((line) => line.startsWith('<<<<<<< '));
  if (conflict >= 0) throw new Error(`a merge conflict at line ${conflict + 1}`);
  for (let place = lines.length - 2; place >= 0; place--)
    if (lines[place]?.endsWith('\\'))
      [lines[place], lines[place + 1]] = [`${lines[place]?.slice(0, -1)} ${lines[place + 1]}`, ''];
  return lines;
}

function targetsIn(lines: string[]): Map<string, Target> {
  const targets = new Map<string, Target>();
  const usesTabs = !lines.some((line) => line.startsWith('.RECIPEPREFIX'));
  let current: Target[] = [];
  let isDefinition = false;
  for (const [place, line] of lines.entries()) {
    if (/^ *((export|override) +)?(define|endef)\b/.test(line)) isDefinition = !/^ *endef/.test(line);
    if (isDefinition) continue;
    if (usesTabs && current.length > 0 && SPACED_RECIPE.test(line))
      throw new Error(`not a valid Makefile at line ${place + 1}: a recipe must start with a tab`);
    const [, names, needs = '', inline = ''] = /^([^\s#:=][^#:=]*)::?(?![:=])([^#;]*)(?:;(.*))?/.exec(line) ?? [];
    if (names) {
      // With `=`, the line only sets a variable for the target.
      if (/^[^$]*=/.test(needs)) continue;
      current = words(names).map((name) => {
        const target = targets.get(name) ?? { name, steps: [], needs: [], needsArgument: false };
        targets.set(name, target);
        target.needs = target.needs.concat(captures(needs, /([^\s|]+)/g));
        target.needsArgument ||= /\b(guard|require)-[A-Z]/.test(needs);
        return target;
      });
    } else if (/^[\w.]/.test(line) && !/^(if|else|endif)/.test(line)) current = [];
    const step = names ? inline : line;
    if (!step.trim() || (!names && (!/^\s|^\$\(error/.test(line) || /^\s*@?#/.test(line)))) continue;
    for (const target of current) {
      target.steps.push(step);
      target.needsArgument ||= ASKS_FOR_VARIABLE.test(step);
    }
  }
  return targets;
}

/** A target with all that it makes first. */
function reached(targets: Map<string, Target>, name: string): Target[] {
  const names = new Set([name]);
  for (const next of names) for (const need of targets.get(next)?.needs ?? []) names.add(need);
  return [...names].flatMap((next) => targets.get(next) ?? []);
}

function compiles(targets: Map<string, Target>, name: string): boolean {
  const all = reached(targets, name);
  // Programs and objects are often named by variables, and made by rules for patterns.
  const isIndirect = all.some(({ needs }) => needs.some((need) => /^\$|\.o$/.test(need)));
  return (isIndirect ? [...targets.values()] : all).some(({ steps }) => steps.some((step) => COMPILES.test(step)));
}

/** Turns a line of a recipe into shell. A variable with no plain value stays a variable. */
function shellWriter(lines: string[]): (step: string) => string {
  const settings = lines.map((line) => /^(?:export +)?(\w+)\s*[:?]{0,2}=\s*([^#]*)/.exec(line) ?? []).reverse();
  const values = new Map([...settings.map(([, name, value]) => [name, value?.trim()] as const), ['MAKE', 'make']]);
  const expanded = (text: string, depth: number): string =>
    text.replace(/\$\$|\$[({](\w+)[)}]/g, (_, name?: string) => {
      if (!name) return '$';
      const value = depth < 3 && text.length < LONGEST_VALUE ? values.get(name) : undefined;
      return value === undefined || /\$\(\w+ /.test(value) ? `\${${name}}` : expanded(value, depth + 1);
    });
  return (step) => expanded(step, 0).replace(/^[\s@+-]+/, '');
}

export function readMakefile(text: string): Task[] {
  // What a configure step wrote is not there in a fresh checkout.
  if (/^#.*generated (by|file|automatically)/im.test(text.slice(0, 300))) return [];
  const lines = logicalLines(text);
  const targets = targetsIn(lines);
  const named = [...targets.values()].filter(({ name }) => !/^\.[A-Z]|%/.test(name));
  const goal = /^\.DEFAULT_GOAL\s*[:?]?=\s*(\S+)/m.exec(text)?.[1] ?? named.find(({ name }) => name[0] !== '.')?.name;
  const asShell = shellWriter(lines);
  const asksForArgument = [...targets.values()].some(({ needsArgument }) => needsArgument);
  return named.map(({ name, steps, needs }) => ({
    runner: 'make',
    name,
    command: `make ${name}`,
    body: steps.map(asShell),
    needs,
    needsArgument:
      // A target may be the program of that name.
      (name === 'test' && steps.length === 1 && / -o (\$@|test)(\s[^&;]*)?$/.test(steps[0] ?? '')) ||
      (asksForArgument && /^[a-z][\w-]*$/.test(name) && reached(targets, name).some((one) => one.needsArgument)),
    ...(name === goal && { isDefault: true, compiles: compiles(targets, name) }),
  }));
}
