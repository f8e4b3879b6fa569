import { narrowWidth } from './narrow.js';

/** Takes the place of string-width in the bundle, and loads it only for text that needs it. */
export default function stringWidth(text, options) {
  return narrowWidth(text) ?? require('string-width').default(text, options);
}
