// Ink measures and splits every line of every frame by Unicode's rules, which is most of the time that a key takes.
// Nearly all our text is Latin letters, arrows, marks and borders, where one character is one column.
const NARROW =
  /^[ -~\u00a0-\u00ac\u00ae-\u02ff\u2010-\u2027\u2030-\u203a\u2190-\u2193\u2500-\u25b8\u25be\u2713\u2717\u276f\u2800-\u28ff]*$/;
// biome-ignore lint/suspicious/noControlCharactersInRegex: it matches escape sequences
const STYLES = /\x1b\[[\d;]*m/g;

/** Undefined when the text needs the full rules. */
export function narrowWidth(text) {
  const plain = text.length > 1 ? text.replace(STYLES, '') : text;
  return NARROW.test(plain) ? plain.length : undefined;
}
