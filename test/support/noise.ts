import { createHash } from 'node:crypto';

let calls = 0;

/** The random part of a made-up secret. It is the same in every run, and no scanner finds it in our source. */
export function noise(length, letters = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789') {
  const bytes = createHash('shake256', { outputLength: length }).update(String(calls++)).digest();
  return [...bytes].map((byte) => letters[byte % letters.length]).join('');
}
