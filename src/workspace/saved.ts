import { join, resolve } from 'node:path';
import { ArgumentError, causeOf, UserError } from '../system/errors.ts';
import type { Files } from '../system/files.ts';
import { originAt } from '../target/target.ts';
import { decodeText } from '../text/decode.ts';
import { parseJson } from '../text/formats.ts';
import { pathAt } from '../text/loose-data.ts';
import { INVENTORY_JSON } from './seal.ts';
import { DECISIONS } from './workspace.ts';

const LARGEST_DECISIONS = 64 * 2 ** 20;

/** The absolute path or the origin of the target whose inventory a workspace holds. */
export function savedTarget(files: Files, folder: string, needed = [INVENTORY_JSON, DECISIONS]): string {
  const missing = needed.find((name) => !files.stat(join(folder, name)));
  if (missing) {
    throw new ArgumentError(
      (option) =>
        `There is no ${missing} in ${folder}. Write an inventory first by running discover on the target, or give the ${option('workspace')} that holds one.`,
    );
  }
  const path = join(folder, DECISIONS);
  try {
    const target = pathAt(parseJson(decodeText(files.readWhole(path, LARGEST_DECISIONS) ?? Buffer.of())), 'target');
    if (target === undefined) throw new Error('it names no "target"');
    const from = files.realPath(folder) ?? folder;
    const origin = originAt(files, from, target);
    if (origin) return origin.text;
    const absolute = resolve(from, target);
    if (!files.stat(absolute)) throw new Error(`its "target", ${absolute}, is no longer there`);
    return absolute;
  } catch (error) {
    throw new UserError(`Cannot use ${path}: ${causeOf(error)}. Mend the file, and try again.`);
  }
}
