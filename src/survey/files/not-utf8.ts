import { REPLACED } from '../../text/decode.ts';
import { unique } from '../../text/lists.ts';
import { parentOf } from '../../text/paths.ts';
import type { Findings } from './findings.ts';

/** Of the `garbled` files, those whose replaced characters reached a finding. A stray byte in a comment is no news. */
export function garbledInFindings(findings: Findings, garbled: ReadonlySet<string>): Findings['notUtf8'] {
  if (garbled.size === 0) return [];
  const reached = (Object.values(findings) as { path: string }[][])
    .flat()
    .filter(({ path, ...told }) => JSON.stringify(told).includes(REPLACED));
  // A manifest may take its name from a file beside it.
  const blamed = reached.flatMap(({ path }) =>
    garbled.has(path) ? path : [...garbled].filter((other) => parentOf(other) === parentOf(path)),
  );
  return unique(blamed).map((path) => ({ path }));
}

export function notUtf8Notices({ notUtf8 }: Findings): string[] {
  return notUtf8.map(
    ({ path }) => `${path} is not UTF-8, so some of its characters show as ${REPLACED}. Save it as UTF-8.`,
  );
}
