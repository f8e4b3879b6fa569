import { copy } from '../session/copy.ts';
import type { CopyOptions } from '../session/options.ts';
import { asJson } from '../text/json.ts';
import { present } from '../text/lists.ts';
import { counted, shortList } from '../text/wording.ts';
import { asLines, type Context, EXIT } from './context.ts';

export type MakeFlags = CopyOptions & { json?: boolean };

/** `discover make copy` */
export async function makeCopy(context: Context, flags: MakeFlags): Promise<number> {
  const result = await copy(context, flags);
  const { path, files, leftOut } = result;
  const lines = present([
    `The allowed copy is in ${path} (${counted(files, 'file')}).`,
    leftOut.length > 0 && `Left out: ${shortList(leftOut, 8)}`,
  ]);
  context.stdout(flags.json ? asJson(result) : asLines(lines));
  return EXIT.done;
}
