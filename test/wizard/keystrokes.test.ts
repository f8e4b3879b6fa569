import fc from 'fast-check';
import { expect, test } from 'vitest';
import { type Keystroke, splitKeystrokes } from '../../src/wizard/terminal/keystrokes.ts';
import { KEY, pasted } from '../support/keys.ts';

const key = fc.constantFrom('a', '[', 'O', '窯', '🔥', KEY.enter, KEY.tab, KEY.up, '\x1b[6~', '\x1bOH', '\x1b[1;5C');
const keystroke = fc.oneof(
  key.map((text) => ({ text, isPaste: false })),
  fc.string({ unit: fc.constantFrom('q', '\n', '窯', '[') }).map((text) => ({ text, isPaste: true })),
);

test('keys and pastes come out as they went in, wherever the input is cut', () => {
  fc.assert(
    fc.property(fc.array(keystroke), fc.integer({ min: 1, max: 30 }), (sent, chunkSize) => {
      const input = [...sent.map(({ text, isPaste }) => (isPaste ? pasted(text) : text)).join('')];
      const received: Keystroke[] = [];
      let rest = '';
      while (input.length > 0) {
        const split = splitKeystrokes(rest + input.splice(0, chunkSize).join(''));
        received.push(...split.keystrokes);
        rest = split.rest;
      }
      expect({ received, rest }).toEqual({ received: sent, rest: '' });
    }),
  );
});

test('a paste holds no control character but the line feed', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary-ascii' }), (text) => {
      expect(splitKeystrokes(pasted(text)).keystrokes[0].text).not.toMatch(/[^\P{Cc}\n]/u);
    }),
  );
});

test('a last Esc is held back, as it may begin a sequence', () => {
  expect(splitKeystrokes(KEY.esc.repeat(2))).toEqual({
    keystrokes: [{ text: KEY.esc, isPaste: false }],
    rest: KEY.esc,
  });
});
