// One row for each remedy, with that remedy written out.

import { present, unique, uniqueBy } from '../../../text/lists.ts';
import { grouped } from '../../../text/wording.ts';
import { stopHook } from '../settings-edits.ts';
import { areOfOneEcosystem } from './claims.ts';
import type { UnrankedGap } from './counts.ts';
import { type DeclaredCommands, declaredLine, nameFor } from './declared-commands.ts';
import { ADVICE, CHECKS } from './purposes.ts';
import { isBoilerplate, NOTHING_TO_WRITE, skillFor } from './skills.ts';
import type { CommandPattern, Remedy, UsageGap } from './usage-gap.ts';

/** What cannot be written out is worth a row only as a lasting habit, or for a purpose that we know. */
const LEAST = { sessions: 3, worth: 0.5 };

function isSameJob(a: CommandPattern, b: CommandPattern): boolean {
  const [first, second] = [a, b].map(({ purpose }) => (purpose === 'stage' ? 'commit' : purpose));
  if (first !== second) return false;
  return first === 'other' ? a.pattern === b.pattern : areOfOneEcosystem(a.pattern, b.pattern);
}

/** A skill that runs the tests of one change is still wanted beside a hook that runs them all. */
function absorbs(host: UnrankedGap, { commands, form, gap }: UnrankedGap): boolean {
  if (commands.length === 0 || !commands.every((it) => host.commands.some((own) => isSameJob(own, it)))) return false;
  const isTestSkill = form === 'skill' && commands[0]?.purpose === 'test';
  return form === host.form || gap.kind === 'error-pattern' || (host.gap.kind === 'workflow' && !isTestSkill);
}

/** The widest view of a habit speaks for the others. */
function precedence({ gap, commands, tally }: UnrankedGap): number {
  if (gap.kind === 'workflow') return commands.length > 1 ? 1e9 * commands.length + tally.count : 0;
  return tally.count + (gap.kind === 'error-pattern' ? 0.5 : 0);
}

function hookFor(commands: CommandPattern[], declared: DeclaredCommands): Remedy | undefined {
  const lines = commands.map((command) => declaredLine(command, declared));
  return lines[0] ? { form: 'hook', lines: unique(present(lines)) } : undefined;
}

function gapOf(host: UnrankedGap, absorbed: UnrankedGap[], declared: DeclaredCommands): UsageGap {
  const { gap, form } = host;
  const also = absorbed.map(({ gap: { subject, count } }) => `${subject} ×${grouped(count)}`);
  const evidence = also.length > 0 ? `${gap.evidence}; also ${also.join(', ')}` : gap.evidence;
  if (host.commands.length === 0) return { candidate: '', ...gap };
  const isSequence = gap.kind === 'workflow';
  const all = [host, ...(isSequence && form === 'skill' ? [] : absorbed)].flatMap(({ commands }) => commands);
  const commands = uniqueBy(all, ({ pattern }) => pattern);
  const order = [...CHECKS];
  if (form === 'hook') commands.sort((a, b) => order.indexOf(a.purpose) - order.indexOf(b.purpose));
  const remedy = form === 'hook' ? hookFor(commands, declared) : skillFor(commands, isSequence, declared);
  const shown = (
    remedy?.form === 'hook'
      ? remedy.lines
      : unique(commands.map((it) => (form === 'hook' ? nameFor(it, declared) : undefined) ?? it.pattern))
  )
    .map((line) => `\`${line}\``)
    .join(form === 'hook' || isSequence ? ', then ' : ' or ');
  const does = unique(commands.map(({ purpose }) => ADVICE[purpose].does));
  const candidate =
    form === 'hook'
      ? `Add a Stop hook that runs ${shown}, and hands what fails back to Claude.`
      : !remedy && isBoilerplate(commands, isSequence)
        ? NOTHING_TO_WRITE
        : isSequence
          ? `Add a skill that runs ${shown} in one step, and stops at the first failure.`
          : `Add a skill that says how to ${does[0]} with ${shown}.`;
  const snippet =
    remedy?.form === 'hook' ? JSON.stringify({ hooks: { Stop: [stopHook(remedy.lines).value] } }) : undefined;
  return {
    ...gap,
    evidence,
    candidate,
    snippet,
    remedy,
    procedure: gap.procedure && form === 'hook' ? { ...gap.procedure, fits: form } : gap.procedure,
  };
}

export function withRemedies(findings: UnrankedGap[], declared: DeclaredCommands): (UnrankedGap & { gap: UsageGap })[] {
  const rows = new Map<UnrankedGap, UnrankedGap[]>();
  for (const finding of findings.toSorted((a, b) => precedence(b) - precedence(a))) {
    const host = [...rows.keys()].find((row) => absorbs(row, finding));
    if (host) rows.get(host)?.push(finding);
    else rows.set(finding, []);
  }
  return [...rows]
    .map(([host, absorbed]) => ({ ...host, gap: gapOf(host, absorbed, declared) }))
    .filter(({ gap, tally, worth }) => gap.remedy || tally.sessions >= LEAST.sessions || worth >= LEAST.worth);
}

/** A new skill takes no name that is in use, or that another row's has. */
export function withFreeNames<Gap extends UsageGap>(gaps: Gap[], isTaken: (name: string) => boolean): Gap[] {
  const given = new Set<string>();
  return gaps.map((gap) => {
    const { remedy } = gap;
    if (remedy?.form !== 'skill') return gap;
    let { name } = remedy;
    for (let copy = 2; given.has(name) || isTaken(name); copy++) name = `${remedy.name}-${copy}`;
    given.add(name);
    return { ...gap, remedy: { ...remedy, name } };
  });
}
