// A keyboard gives é as one character, and a name that came from a Mac may hold it as two.
import { unique } from './lists.ts';

const BEYOND_ASCII = /[^\0-\x7f]/;

/** The one spelling in which names are compared. */
export function composed(text: string): string {
  return BEYOND_ASCII.test(text) ? text.normalize('NFC') : text;
}

/** The text as it is, then its other spellings. */
export function compositions(text: string): string[] {
  return BEYOND_ASCII.test(text) ? unique([text, text.normalize('NFC'), text.normalize('NFD')]) : [text];
}
