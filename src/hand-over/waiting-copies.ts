import type { Plan } from '../session/plan.ts';
import { UserError } from '../system/errors.ts';
import { changedFiles } from './copy/base.ts';
import { copiesOf } from './copy/register.ts';

export interface WaitingCopy {
  name: string;
  task?: string | undefined;
  changed: number;
}

/** The copies with changes that were not applied. One that cannot be read is left to `status`, which says why. */
export function waitingCopies({ system, workspace }: Plan): WaitingCopy[] {
  const waiting: WaitingCopy[] = [];
  for (const copy of copiesOf(system, workspace)) {
    try {
      const changed = changedFiles(system, copy).length;
      if (changed > 0) waiting.push({ name: copy.name, task: copy.task, changed });
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
    }
  }
  return waiting;
}
