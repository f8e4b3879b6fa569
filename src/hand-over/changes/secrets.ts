import { type Masker, masksIn } from '../../masks/masks.ts';
import { decode } from '../../text/secrets/encodings.ts';
import type { Version } from './version.ts';

/** In a binary file a mask is cut or padded to its secret's length. */
const ANY_MASK = /MASKED_[\da-f]{1,12}_*/g;
const WHOLE_MASK = /^MASKED_[\da-f]{12}/;

interface Secret {
  /** One byte to a character. */
  narrow: string;
  /** As a UTF-16 file spells it. */
  wide: string;
}

export interface Original {
  bytes: Buffer;
  path?: string;
}

/** The secrets behind masks, learnt from files of the original. They are held in memory alone. */
export class Secrets {
  private readonly known = new Map<string, Secret>();
  private readonly further: Iterator<Original>;

  /** `further` is read only as far as it takes to find a secret that `learn` was not shown. */
  constructor(
    private readonly masker: Masker,
    further: Iterable<Original> = [],
  ) {
    this.further = further[Symbol.iterator]();
  }

  learn({ bytes, path }: Original): void {
    const isWide = typeof decode(bytes).source === 'string';
    // What only looks like a mask, and stands in the original, stands for itself.
    for (const text of masksIn(bytes)) if (!this.known.has(text)) this.known.set(text, { narrow: text, wide: text });
    for (const [mask, text] of this.masker.secretsIn(bytes, path)) {
      const secret = isWide
        ? { narrow: Buffer.from(text).toString('latin1'), wide: text }
        : { narrow: text, wide: Buffer.from(text, 'latin1').toString() };
      this.known.set(mask, secret).set(WHOLE_MASK.exec(mask)?.[0] ?? mask, secret);
    }
  }

  /** Undefined when the secret of a mask is nowhere to be found. */
  restore(bytes: Buffer): Buffer | undefined {
    const { source, isBinary, encode } = decode(bytes);
    if (!source.includes('MASKED_')) return bytes;
    let isWhole = true;
    const text = source.toString('latin1').replace(ANY_MASK, (found) => {
      const whole = WHOLE_MASK.exec(found)?.[0];
      while (whole && !this.known.has(whole) && !isBinary && this.learnMore());
      const mask = isBinary ? this.longestMaskIn(found) : whole;
      const secret = mask && this.known.get(mask);
      if (secret) return (typeof source === 'string' ? secret.wide : secret.narrow) + found.slice(mask.length);
      isWhole &&= !whole;
      return found;
    });
    return isWhole ? encode(text) : undefined;
  }

  private longestMaskIn(found: string): string | undefined {
    do {
      for (let end = found.length; end > 0; end--) if (this.known.has(found.slice(0, end))) return found.slice(0, end);
    } while (this.learnMore());
    return undefined;
  }

  private learnMore(): boolean {
    const { done, value } = this.further.next();
    if (!done) this.learn(value);
    return !done;
  }
}

/** `bytes` with each mask turned back into its secret. Undefined when none of `originals` holds one of them. */
export function restoreSecrets(masker: Masker, bytes: Buffer, originals: Iterable<Original>): Buffer | undefined {
  return new Secrets(masker, originals).restore(bytes);
}

export function masked(masker: Masker, version: Version | undefined, path: string): Version | undefined {
  const bytes = version && !version.isLink ? masker.mask(version.bytes, path) : undefined;
  return version && bytes ? { ...version, bytes } : version;
}
