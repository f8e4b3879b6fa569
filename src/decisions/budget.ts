import { LEAST_BUDGET } from './decisions.ts';

export const BUDGET_ADVICE = `Give a number of tokens from ${LEAST_BUDGET} up, such as 50000 or 50k.`;

/** Undefined when the text is no budget. */
export function parseBudget(typed: string): number | undefined {
  const plain = typed
    .trim()
    .toLowerCase()
    .replace(/[,_](?=\d{3})/g, '');
  const [, digits = '', unit = ''] = /^(\d+)([km]?)$/.exec(plain) ?? [];
  const count = Number(digits) * ({ k: 1e3, m: 1e6 }[unit] ?? 1);
  return count >= LEAST_BUDGET && Number.isSafeInteger(count) ? count : undefined;
}
