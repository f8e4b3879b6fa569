import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { ArgumentError, UserError } from '../../../system/errors.ts';
import type { System } from '../../../system/system.ts';
import { UnreachableError } from '../../../target/clone.ts';
import { type FetchControls, type FetchStamp, readStamp, replaceFolder } from '../../../target/fetch-cache.ts';
import type { PackageOrigin } from '../../../target/origin.ts';
import { unpack } from '../../../target/unpack.ts';
import { grouped } from '../../../text/wording.ts';
import { type Unanswered, WebClient } from '../ask.ts';
import { REGISTRIES } from './registries.ts';

const LARGEST_PACKAGE = 2 * 2 ** 30;

/** Asks the registry for the one package, checks it against the registry's digest, and unpacks it. */
export async function downloadInto(
  system: System,
  origin: PackageOrigin,
  folder: string,
  controls: FetchControls,
): Promise<FetchStamp> {
  const { signal = new AbortController().signal, showProgress } = controls;
  const { label, findRelease } = REGISTRIES[origin.kind];
  const web = new WebClient(system, signal);
  const failure = (reply: Unanswered | undefined): Error => {
    signal.throwIfAborted();
    if (reply?.status === 'unknown')
      return new UnreachableError(origin.text, reply.reason, `Check that ${label} can be reached from here.`);
    const what = origin.version ? `version ${origin.version} of ${origin.package}` : `package ${origin.package}`;
    return new ArgumentError(`${label} has no ${what} to download. Check the spelling.`);
  };
  showProgress?.(`Asking ${label} for ${origin.package}`);
  const release = await findRelease?.(web, origin.package, origin.version);
  if (release?.status !== 'answered') throw failure(release);
  const { fileName, question, digest } = release.value;
  if (!digest)
    throw new UserError(
      `${label} gives no digest for ${origin.text}, so it cannot be checked. Download it yourself, and give the file.`,
    );
  const earlier = readStamp(system.files, folder);
  if (earlier?.key === digest.hex) return earlier;

  return replaceFolder(
    system.files,
    folder,
    async (scratch) => {
      const [path, hash] = [join(scratch, 'download'), createHash(digest.algorithm)];
      let largest = 0;
      const checkSize = (bytes = 0): void => {
        largest = Math.max(largest, bytes);
        if (largest > LARGEST_PACKAGE)
          throw new UserError(
            `${origin.text} is larger than ${LARGEST_PACKAGE / 2 ** 30} GB. Download it yourself, and give the file.`,
          );
      };
      async function* measured(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
        let bytes = 0;
        for await (const chunk of chunks) {
          bytes += chunk.length;
          checkSize(bytes);
          showProgress?.(`Downloading ${origin.text}: ${grouped(bytes / 2 ** 20)} MB`);
          hash.update(chunk);
          yield chunk;
        }
      }
      const download = (chunks: AsyncIterable<Uint8Array>, declaredBytes: number): Promise<void> => {
        checkSize(declaredBytes);
        return system.files.writeFrom(path, measured(chunks));
      };
      const headers = { accept: '*/*', 'accept-encoding': 'identity' };
      const reply = await web.ask({ ...question, headers, download, isFresh: true, isAlwaysThere: true }, () => true);
      // The client turns what a download throws into a failure to reach the registry.
      checkSize();
      if (reply.status !== 'answered') throw failure(reply);
      if (hash.digest('hex') !== digest.hex.toLowerCase())
        throw new UserError(
          `The download of ${origin.text} does not match the ${digest.algorithm} digest that ${label} gives, so it was discarded. Try again, and check any mirror or proxy.`,
        );
      const archive = { path, name: fileName, label: origin.text };
      const { root, notices } = await unpack(system, archive, scratch, controls);
      return { root, stamp: { key: digest.hex, date: system.now().toISOString(), isPackage: true, notices } };
    },
    earlier?.key ?? '',
  );
}
