import type { Asker } from '../ask.ts';
import type { Inquiry, Subject } from '../inquiry.ts';
import type { PublicRecord, Verdict } from '../public-record.ts';

/** An inquiry that asks one service about the product's name, and has one row. */
export function oneRowInquiry(
  recipient: string,
  row: Pick<PublicRecord, 'category' | 'source'>,
  judge: (subject: Subject, asker: Asker) => Promise<Verdict>,
): Inquiry {
  return {
    isByName: true,
    recipients: () => [recipient],
    unchecked: () => [{ ...row, status: 'not-checked' }],
    run: async (subject, asker, report) => report([{ ...row, ...(await judge(subject, asker)) }]),
  };
}
