import type { WebClient } from '../ask.ts';
import type { Inquiry, LookUpSubject } from '../inquiry.ts';
import type { LookUpResult, PublicRecord } from '../public-record.ts';

/** An inquiry that asks one service about the product's name, and has one row. */
export function oneRowInquiry(
  recipient: string,
  row: Pick<PublicRecord, 'category' | 'source'>,
  judge: (subject: LookUpSubject, web: WebClient) => Promise<LookUpResult>,
): Inquiry {
  return {
    isByName: true,
    recipients: () => [recipient],
    unchecked: () => [{ ...row, status: 'not-checked' }],
    run: async (subject, web, report) => report([{ ...row, ...(await judge(subject, web)) }]),
  };
}
