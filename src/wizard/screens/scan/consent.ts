import { recipientsOf } from '../../../survey/web/look-up.ts';
import { present, unique } from '../../../text/lists.ts';
import { counted } from '../../../text/wording.ts';
import type { Wizard } from '../../store.ts';
import { faint, type Line, widthOf, wrapped } from '../../widgets/line.ts';
import type { Area } from '../../widgets/pane.tsx';
import type { Choice, ShellState } from '../../widgets/shell.ts';
import { askForName } from '../name.ts';

interface Consent {
  /** What would be sent to whom, and the ports that do not fit beside their switch. */
  note: Line[];
  choices: (Choice & { isSwitch?: boolean })[];
}

// The cursor and the box of a switch.
const SWITCH_INDENT = '❯ [x] '.length;

function switchFor(isOn: boolean, label: string, run: () => void): Consent['choices'][number] {
  return { label: `[${isOn ? 'x' : ' '}] ${label}`, run, isSwitch: true };
}

/** What a look-up would send, and to whom. */
export function disclosure({ assessment: { product }, plan }: Wizard): string | undefined {
  const services = recipientsOf(product, plan.system.env);
  if (services.length === 0) return undefined;
  const others = unique(product.packages.map(({ name }) => name)).filter(
    (name) => name.toLowerCase() !== product.name.toLowerCase(),
  );
  const packages = others.length > 2 ? `${others.length} package names` : others.join(', ');
  const sent = present([`"${product.name}"`, packages, product.repository && 'the repository name']);
  return `${sent.join(' and ')} to ${services.join(', ')}`;
}

/** The choices always show. A text that is too long for the rest of the room opens on a page of its own. */
function fitted(paragraphs: string[], choices: Consent['choices'], room: Area, shell: ShellState): Consent {
  const note = paragraphs.flatMap((text) => wrapped(text, room.width, 'faint'));
  if (note.length + choices.length <= room.height) return { note, choices };
  const title = 'What would be sent or contacted';
  const linesFor = (width: number): Line[] => paragraphs.flatMap((text) => wrapped(text, width));
  const shown = note.slice(0, Math.max(room.height - choices.length - 1, 0));
  shown.at(-1)?.push(faint(' …'));
  return {
    note: shown,
    choices: [
      ...choices,
      { label: 'Read all that would be sent or contacted', run: () => shell.read({ title, linesFor }) },
    ],
  };
}

export function consentMenu(wizard: Wizard, shell: ShellState, room: Area): Consent {
  const { plan, survey, view, assessment, look } = wizard;
  const sends = disclosure(wizard);
  const web = view.consent.web ?? plan.web ?? (!assessment.product.isPrivate && sends !== undefined);
  const usage = view.consent.usage ?? plan.readsUsage;
  const usual = wizard.session.defaultPorts.filter((port) => !assessment.isPortOffLimits(port));
  const ports = view.consent.ports ?? usual;
  // Where there is no socket table to read, a plain connection is the only way to know.
  const unseen = survey.services?.unknown.length ? wizard.inventory.services.declaredPorts : [];
  const others = unique([...(assessment.services?.listening.map(({ port }) => port) ?? []), ...unseen]).filter(
    (port) => !usual.includes(port),
  );
  const groups = [
    { group: usual, whose: plan.extraPorts.length > 0 ? 'its own, or named by you' : 'its own' },
    { group: others, whose: 'not known to be its own' },
  ]
    .filter(({ group }) => group.length > 0)
    .map(({ group, whose }) => {
      const listed = `Contact port${group.length > 1 ? 's' : ''} ${group.join(', ')} (${whose})`;
      return SWITCH_INDENT + widthOf(listed) <= room.width
        ? { group, label: listed }
        : {
            group,
            label: `Contact ${counted(group.length, 'port')} (${whose})`,
            aside: `Ports (${whose}): ${group.join(', ')}.`,
          };
    });
  const portSwitches = groups.map(({ group, label }) => {
    const isOn = group.every((port) => ports.includes(port));
    const toggled = isOn ? ports.filter((port) => !group.includes(port)) : unique([...ports, ...group]);
    return switchFor(isOn, label, () => look({ consent: { ...view.consent, ports: toggled } }));
  });
  const paragraphs = present([
    sends ? `Look-ups send ${sends}.` : 'There is nothing to look up.',
    ...groups.map(({ aside }) => aside),
  ]);
  const choices = present([
    { label: 'Continue', run: () => wizard.consent({ web, ports, usage }) },
    sends &&
      switchFor(web, `Look it up on the web${assessment.product.isPrivate ? ' (it is marked private)' : ''}`, () =>
        look({ consent: { ...view.consent, web: !web } }),
      ),
    ...portSwitches,
    switchFor(usage, 'Read my usage history (it stays on this machine)', () =>
      look({ consent: { ...view.consent, usage: !usage } }),
    ),
    { label: `Change the name: ${assessment.product.name}`, run: () => askForName(wizard, shell) },
  ]);
  return fitted(paragraphs, choices, room, shell);
}
