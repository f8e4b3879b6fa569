import { createHmac, randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { dataFolder } from '../system/data-folder.ts';
import { replaceFiles, withLock } from '../system/safe-writes.ts';
import type { System } from '../system/system.ts';
import { decode } from '../text/secrets/encodings.ts';
import { findSecrets, joined } from '../text/secrets/find.ts';
import { replaceSpans } from '../text/secrets/spans.ts';
import { findLogins, isPackageSettings } from './logins.ts';

const MASK = /MASKED_[\da-f]{12}/g;
const KEY_BYTES = 32;
const LARGEST_SETTINGS = 2 ** 20;

/**
 * Replaces each secret with a keyed hash of it, so a mask tells nothing to one who lacks the key. The bytes alone decide
 * what is masked, but for the logins in a package manager's settings. A worker thread makes its own from `key`.
 */
export class Masker {
  readonly key: Uint8Array;

  constructor(key: Uint8Array) {
    this.key = key;
  }

  /** Undefined when there is nothing to mask. */
  mask(bytes: Buffer, path = ''): Buffer | undefined {
    const { source, isBinary, encode } = decode(bytes);
    const logins = isPackageSettings(path) ? findLogins(source.toString('latin1')) : [];
    const spans = joined([...findSecrets(source), ...logins]);
    if (spans.length === 0) return undefined;
    return encode(replaceSpans(source.toString('latin1'), spans, (secret) => this.maskOf(secret, isBinary)));
  }

  maskText(text: string): string {
    return this.mask(Buffer.from(text))?.toString() ?? text;
  }

  /** The secret behind each mask that `mask` puts in these bytes under any name, as `decode` reads it. */
  secretsIn(bytes: Buffer, _path?: string): Map<string, string> {
    const { source, isBinary } = decode(bytes);
    const text = source.toString('latin1');
    const logins = text.length < LARGEST_SETTINGS ? joined([...findSecrets(text), ...findLogins(text)]) : [];
    const secrets = [...findSecrets(text), ...logins].map(({ start, end }) => text.slice(start, end));
    return new Map(secrets.map((secret) => [this.maskOf(secret, isBinary), secret]));
  }

  private maskOf(secret: string, keepsLength: boolean): string {
    const mask = `MASKED_${createHmac('sha256', this.key).update(secret).digest('hex').slice(0, 12)}`;
    return keepsLength ? mask.padEnd(secret.length, '_').slice(0, secret.length) : mask;
  }
}

export function masksIn(bytes: Buffer): string[] {
  return [...new Set(decode(bytes).source.toString('latin1').match(MASK))];
}

/** The key is made once for each user, in a folder that the sandbox hides. */
export async function loadMasker(system: System): Promise<Masker> {
  const { files } = system;
  const path = join(dataFolder(system), 'mask.key');
  const saved = (): Buffer | undefined => (files.stat(path)?.size ? files.readWhole(path, 2 ** 20) : undefined);
  const make = (): Buffer => {
    const content = randomBytes(KEY_BYTES);
    replaceFiles(files, [{ path, content, mode: 0o600 }]);
    return content;
  };
  files.makeFolder(dataFolder(system));
  return new Masker(saved() ?? (await withLock(files, `${path}.lock`, () => saved() ?? make())));
}
