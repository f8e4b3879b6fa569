import { decode } from './encodings.ts';
import { findSecrets } from './find.ts';
import { replaceSpans } from './spans.ts';

/** People commit what we write, so it is the same on every machine and tells nothing of the secret. */
export const PLACEHOLDER = 'MASKED_SECRET';

export function redact(text: string): string {
  const spans = findSecrets(text);
  return spans.length > 0 ? replaceSpans(text, spans, () => PLACEHOLDER) : text;
}

/** A binary file is left as it is. */
export function redactFile(bytes: Buffer): Buffer {
  const { source, isBinary, encode } = decode(bytes);
  const spans = isBinary ? [] : findSecrets(source);
  return spans.length > 0 ? encode(replaceSpans(source.toString('latin1'), spans, () => PLACEHOLDER)) : bytes;
}

/** Every string in arrays and objects, but for those under the key `kept`. What holds no secret is not copied. */
export function redactAll<T>(value: T, kept?: string): T {
  if (typeof value === 'string') return redact(value) as T;
  if (typeof value !== 'object' || value === null) return value;
  let copy: T | undefined;
  for (const key of Object.keys(value) as (keyof T)[]) {
    const redacted = key === kept ? value[key] : redactAll(value[key], kept);
    if (Object.is(redacted, value[key])) continue;
    copy ??= (Array.isArray(value) ? [...value] : { ...value }) as T;
    copy[key] = redacted;
  }
  return copy ?? value;
}
