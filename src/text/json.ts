export function asJson(value: unknown): string {
  // JSON leaves these controls as they are, and a terminal would obey them.
  const escapeCode = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return `${JSON.stringify(value, null, 2).replace(/[\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g, escapeCode)}\n`;
}
