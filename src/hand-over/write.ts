// Writing an inventory also brings what was handed over from the last one into step with it.
import type { Caller } from '../command/caller.ts';
import type { Inventory } from '../inventory/inventory.ts';
import { openPlan } from '../session/open-plan.ts';
import type { SurveyOptions } from '../session/options.ts';
import type { Plan } from '../session/plan.ts';
import { Session } from '../session/session.ts';
import { notifyAfterWriting, surveyUnattended } from '../session/survey.ts';
import type { Written } from '../workspace/write-inventory.ts';
import type { Packet } from './packets/packet-list.ts';
import { hasPackets } from './packets/record.ts';

export interface WrittenWorkspace extends Written {
  /** Only once the workspace has packets. */
  packets?: Packet[];
}

export async function writeWorkspace(session: Session): Promise<WrittenWorkspace> {
  const { system, workspace } = session.plan;
  const written = await session.write();
  const { assessment, inventory } = written;
  const notify = (...notices: string[]): void => void workspace.notices.push(...notices);
  // Old briefs and copies may hold what is off-limits by now.
  const packets = hasPackets(system.files, workspace.folder)
    ? await (await import('./packets/packets.ts')).writePackets(system.files, workspace, assessment, inventory, notify)
    : undefined;
  if (assessment.decisions.exclusions.length > 0)
    await (await import('./copy/command.ts')).tightenCopies({ plan: session.plan, assessment, inventory }, packets);
  return packets ? { ...written, packets: packets.packets } : written;
}

export async function surveyAndWrite(plan: Plan): Promise<WrittenWorkspace> {
  const session = new Session(plan);
  await session.runUnattended();
  const written = await writeWorkspace(session);
  notifyAfterWriting(plan, written);
  return written;
}

/** Without a workspace it writes nothing, but keeps to the decisions in the default one. */
export async function survey(caller: Caller, options: SurveyOptions): Promise<Inventory> {
  if (options.workspace === undefined)
    return (await surveyUnattended(await openPlan(caller, options, 'consult'))).inventory;
  return (await surveyAndWrite(await openPlan(caller, options, 'write'))).inventory;
}
