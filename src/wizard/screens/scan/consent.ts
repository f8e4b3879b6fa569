import { defaultPorts } from '../../../reports/plan.ts';
import { servicesToAsk } from '../../../survey/web/look-up.ts';
import { present, unique } from '../../../text/lists.ts';
import type { Wizard } from '../../store.ts';
import type { Choice, ShellState } from '../../widgets/shell.ts';
import { askForName } from '../name.ts';

interface Consent {
  /** What would be sent to whom. */
  note: string;
  choices: (Choice & { isSwitch?: boolean })[];
}

function switchFor(isOn: boolean, label: string, run: () => void): Consent['choices'][number] {
  return { label: `[${isOn ? 'x' : ' '}] ${label}`, run, isSwitch: true };
}

/** What a look-up would send, and to whom. */
export function disclosure({ assessment: { product }, plan }: Wizard): string | undefined {
  const services = servicesToAsk(product, plan.system.env);
  if (services.length === 0) return undefined;
  const others = unique(product.packages.map(({ name }) => name)).filter(
    (name) => name.toLowerCase() !== product.name.toLowerCase(),
  );
  const packages = others.length > 2 ? `${others.length} package names` : others.join(', ');
  const sent = present([`"${product.name}"`, packages, product.repository && 'the repository name']);
  return `${sent.join(' and ')} to ${services.join(', ')}`;
}

export function consentMenu(wizard: Wizard, shell: ShellState): Consent {
  const { plan, survey, view, assessment, look } = wizard;
  const sends = disclosure(wizard);
  const web = view.consent.web ?? plan.web ?? (!assessment.product.isPrivate && sends !== undefined);
  const usage = view.consent.usage ?? plan.readsUsage;
  const usual = defaultPorts(plan, survey).filter((port) => !assessment.isPortOffLimits(port));
  const ports = view.consent.ports ?? usual;
  // Where there is no socket table to read, a plain connection is the only way to know.
  const unseen = survey.services?.unknown.length ? wizard.inventory.services.declaredPorts : [];
  const others = unique([...(assessment.services?.listening.map(({ port }) => port) ?? []), ...unseen]).filter(
    (port) => !usual.includes(port),
  );
  const portSwitch = (group: number[], whose: string): Consent['choices'][number] | false => {
    const isOn = group.every((port) => ports.includes(port));
    const toggled = isOn ? ports.filter((port) => !group.includes(port)) : unique([...ports, ...group]);
    return (
      group.length > 0 &&
      switchFor(isOn, `Contact port${group.length > 1 ? 's' : ''} ${group.join(', ')} (${whose})`, () =>
        look({ consent: { ...view.consent, ports: toggled } }),
      )
    );
  };
  return {
    note: sends ? `Look-ups send ${sends}.` : 'There is nothing to look up.',
    choices: present([
      { label: 'Continue', run: () => wizard.consent(web, ports, usage) },
      sends &&
        switchFor(web, `Look it up on the web${assessment.product.isPrivate ? ' (it is marked private)' : ''}`, () =>
          look({ consent: { ...view.consent, web: !web } }),
        ),
      portSwitch(usual, plan.extraPorts.length > 0 ? 'its own, or named by you' : 'its own'),
      portSwitch(others, 'not known to be its own'),
      switchFor(usage, 'Read my usage history (it stays on this machine)', () =>
        look({ consent: { ...view.consent, usage: !usage } }),
      ),
      { label: `Change the name: ${assessment.product.name}`, run: () => askForName(wizard, shell) },
    ]),
  };
}
