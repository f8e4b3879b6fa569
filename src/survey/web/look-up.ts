import { causeOf } from '../../system/errors.ts';
import type { Environment } from '../../system/programs.ts';
import type { System } from '../../system/system.ts';
import { unique } from '../../text/lists.ts';
import { WebClient } from './ask.ts';
import { communityInquiries } from './community/inquiries.ts';
import { documentationInquiry } from './documentation.ts';
import type { Inquiry, LookUpSubject } from './inquiry.ts';
import { asLikelyNamesake, isNameTaken } from './namesake.ts';
import type { PublicRecord } from './public-record.ts';
import { registryInquiry } from './registries/inquiry.ts';
import { searchInquiry } from './search/inquiry.ts';

const INQUIRIES: Inquiry[] = [documentationInquiry, registryInquiry, ...communityInquiries, searchInquiry];

// Leaves the rest of the run time to finish within twenty seconds.
const PHASE_SECONDS = 16;

/** What is reported when no look-up ran. */
export function uncheckedRecords(subject: LookUpSubject, env: Environment = {}): PublicRecord[] {
  return INQUIRIES.flatMap((inquiry) => inquiry.unchecked(subject, env));
}

/** Everyone whom `lookUp` would ask, for the user to agree to. */
export function recipientsOf(subject: LookUpSubject, env: Environment): string[] {
  return unique(INQUIRIES.flatMap((inquiry) => inquiry.recipients(subject, env)));
}

/** Calls `onRecords` with the whole list, in one order, as answers arrive. When stopped it returns what it has. */
export async function lookUp(
  system: System,
  subject: LookUpSubject,
  signal: AbortSignal,
  onRecords: (records: PublicRecord[]) => void,
): Promise<PublicRecord[]> {
  const deadline = new AbortController();
  const end = (): void => deadline.abort();
  const timer = setTimeout(end, PHASE_SECONDS * 1000);
  signal.addEventListener('abort', end);
  const web = new WebClient(system, deadline.signal, subject.urlRules);
  const rows = INQUIRIES.map((inquiry) => inquiry.unchecked(subject, system.env));
  const latest = (): PublicRecord[] => {
    const isTaken = isNameTaken(rows.flat(), subject);
    return rows.flatMap((records, place) =>
      isTaken && INQUIRIES[place]?.isByName ? records.map(asLikelyNamesake) : records,
    );
  };
  const run = async (inquiry: Inquiry, place: number): Promise<void> => {
    // What the user skipped stays "not checked", which is not a failure.
    const report = (records: PublicRecord[]): void => {
      if (signal.aborted) return;
      rows[place] = records;
      onRecords(latest());
    };
    try {
      await inquiry.run(subject, web, report);
    } catch (error) {
      const failure = { status: 'unknown', note: causeOf(error) } as const;
      report(
        (rows[place] ?? []).map((record) => (record.status === 'not-checked' ? { ...record, ...failure } : record)),
      );
    }
  };
  await Promise.all(INQUIRIES.map(run));
  clearTimeout(timer);
  end();
  return latest();
}
