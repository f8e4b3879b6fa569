// Pieces of input for `git fast-import`. Text here has a character for each byte.
export const IMPORT = ['fast-import', '--quiet', '--done', '--date-format=raw-permissive'];
export const SCRATCH_REF = 'refs/scratch';
export const NEUTRAL = 'Update files\n';

export const quoted = (path: string): string =>
  `"${path.replace(/\/$/, '').replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`;
export const data = (text: string): string => `data ${text.length}\n${text}\n`;

/** Old imports hold lines that git shows, but would not write. */
export function person(role: string, heading: string): string {
  const line = new RegExp(`^${role} ([^\n]*)`, 'm').exec(heading)?.[1]?.replaceAll('\0', '') ?? '';
  const name = /^[^<>]*(?=<)/.exec(line)?.[0].replace(/ +$/, '') ?? '';
  const address = /<([^<>]*)>/.exec(line)?.[1] ?? '';
  const [, time = '0', zone = '+0000'] = /> *(\d{1,18})(?: +([+-]\d{4})\b)?[^>]*$/.exec(line) ?? [];
  return `${role} ${name} <${address}> ${time} ${zone}\n`;
}

export function parts(object: Buffer): [heading: string, message: string] {
  const text = object.toString('latin1');
  const end = text.indexOf('\n\n');
  return end < 0 ? [text, ''] : [text.slice(0, end), text.slice(end + 2)];
}

export function inlineFile(path: string, mode: string, bytes: Buffer): string {
  return `M ${mode} inline ${quoted(path)}\n${data(bytes.toString('latin1'))}`;
}
