/** What a terminal sends for the keys that are not letters. */
export const KEY = {
  enter: '\r',
  esc: '\x1b',
  tab: '\t',
  space: ' ',
  backspace: '\x7f',
  delete: '\x1b[3~',
  up: '\x1b[A',
  down: '\x1b[B',
  right: '\x1b[C',
  left: '\x1b[D',
  ctrlC: '\x03',
  ctrlU: '\x15',
};

export const pasted = (text: string) => `\x1b[200~${text}\x1b[201~`;
