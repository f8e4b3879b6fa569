// The last line of inventory.md holds a checksum of each file that we wrote with it. That is how an edit is noticed.
import { createHash } from 'node:crypto';
import { decodeText } from '../text/decode.ts';

export const MARKDOWN = 'inventory.md';
export const INVENTORY_JSON = 'inventory.json';
export const SETTINGS = 'claude-settings.json';
export const OUTPUTS = [SETTINGS, INVENTORY_JSON, MARKDOWN] as const;
export type OutputName = (typeof OUTPUTS)[number];

const SEAL = /\n<!-- discover checksums: ([\w=. -]+) -->\n$/;

function checksum(name: OutputName, text: string): string {
  return `${name}=${createHash('sha256').update(text).digest('hex').slice(0, 12)}`;
}

export function sealOf(outputs: ReadonlyMap<OutputName, string>, names: readonly OutputName[]): string {
  const checksums = [...outputs].filter(([name]) => names.includes(name)).map(([name, text]) => checksum(name, text));
  return `\n<!-- discover checksums: ${checksums.join(' ')} -->\n`;
}

export function sealed(
  outputs: ReadonlyMap<OutputName, string>,
  names: readonly OutputName[] = OUTPUTS,
): Map<OutputName, string> {
  return new Map(outputs).set(MARKDOWN, outputs.get(MARKDOWN) + sealOf(outputs, names));
}

function checksumsIn(markdown: string): string[] {
  return [...markdown.matchAll(/^<!-- discover checksums: ([\w=. -]+) -->/gm)].at(-1)?.[1]?.split(' ') ?? [];
}

/**
 * The files that are not as we wrote them. Line endings do not count, since git may change them. A run that was killed
 * between two renames leaves its `draft` of inventory.md, which vouches for the files that it had put in place.
 */
export function editedAmong(
  found: ReadonlyMap<OutputName, Buffer>,
  draft: Buffer | undefined,
  localSeal = '',
): OutputName[] {
  const textOf = (name: OutputName): string => decodeText(found.get(name) ?? Buffer.alloc(0));
  const markdown = textOf(MARKDOWN);
  const checksums = [markdown, draft?.toString() ?? '', localSeal].flatMap(checksumsIn);
  return [...found.keys()].filter(
    (name) => !checksums.includes(checksum(name, name === MARKDOWN ? markdown.replace(SEAL, '') : textOf(name))),
  );
}
