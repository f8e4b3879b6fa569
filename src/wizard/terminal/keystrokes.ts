const ESC = '\x1b';
const [PASTE_START, PASTE_END] = [`${ESC}[200~`, `${ESC}[201~`];
const SEQUENCE = /^(\[[0-?]*[ -/]*[@-~]|O[A-Z])/;
const UNFINISHED_SEQUENCE = /^(\[[0-?]*[ -/]*|O)?$/;

const STAND_INS: Record<string, string> = {
  // Enter typed before the terminal was in raw mode arrives as a line feed.
  '\n': '\r',
  // Ink cannot tell Delete from Backspace, so it is given Ctrl-D.
  [`${ESC}[3~`]: '\x04',
};

export interface Keystroke {
  text: string;
  isPaste: boolean;
}

/** Splits terminal input into keys and pastes. `rest` is the start of one that has not arrived whole. */
export function splitKeystrokes(input: string): { keystrokes: Keystroke[]; rest: string } {
  const keystrokes: Keystroke[] = [];
  let at = 0;
  while (at < input.length) {
    if (input.startsWith(PASTE_START, at)) {
      const end = input.indexOf(PASTE_END, at);
      if (end === -1) break;
      const text = input
        .slice(at + PASTE_START.length, end)
        .replace(/\r\n?/g, '\n')
        .replace(/[^\P{Cc}\n]/gu, ' ');
      keystrokes.push({ text, isPaste: true });
      at = end + PASTE_END.length;
      continue;
    }
    let text = String.fromCodePoint(input.codePointAt(at) ?? 0);
    if (text === ESC) {
      const following = input.slice(at + 1, at + 40);
      if (UNFINISHED_SEQUENCE.test(following)) break;
      text += SEQUENCE.exec(following)?.[0] ?? '';
    }
    at += text.length;
    keystrokes.push({ text: STAND_INS[text] ?? text, isPaste: false });
  }
  return { keystrokes, rest: input.slice(at) };
}

export function isUnfinishedPaste(rest: string): boolean {
  return rest.startsWith(PASTE_START);
}
