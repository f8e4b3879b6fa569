import { unique } from '../../text/lists.ts';
import { parentOf } from '../../text/paths.ts';
import type { Findings } from './findings.ts';

// A replaced character, or a zero as JSON spells it.
const MISREAD = /\uFFFD|\\u0000/;

/** Of the `garbled` files, those that spoilt a finding or could not be parsed. A stray byte in a comment is no news. */
export function garbledInFindings(findings: Findings, garbled: ReadonlySet<string>): Findings['notUtf8'] {
  if (garbled.size === 0) return [];
  const reached = (Object.values(findings) as { path: string }[][])
    .flat()
    .filter(({ path, ...told }) => MISREAD.test(JSON.stringify(told)));
  // A manifest may take its name from a file beside it.
  const blamed = reached.flatMap(({ path }) =>
    garbled.has(path) ? path : [...garbled].filter((other) => parentOf(other) === parentOf(path)),
  );
  const unparsed = findings.unknown.map(({ path }) => path).filter((path) => garbled.has(path));
  return unique([...blamed, ...unparsed]).map((path) => ({ path }));
}

export function notUtf8Notices({ notUtf8 }: Findings): string[] {
  return notUtf8.map(({ path }) => `${path} is not UTF-8, so some of its characters were misread. Save it as UTF-8.`);
}
