import { narrowWidth } from './narrow.js';

/** Takes the place of Intl.Segmenter in the bundle. The real one, which is slow to load, is made only when needed. */
class QuickSegmenter {
  #real;

  constructor(...settings) {
    this.settings = settings;
  }

  segment(text) {
    if (narrowWidth(text) !== undefined) return text.split('').map((segment, index) => ({ segment, index }));
    this.#real ??= new (Reflect.get(Intl, 'Segmenter'))(...this.settings);
    return this.#real.segment(text);
  }
}

export { QuickSegmenter as 'Intl.Segmenter' };
