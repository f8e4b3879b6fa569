import { join } from 'node:path';
import { derived } from '../../hand-over/derived.ts';
import { DERIVED_LABELS } from '../../inventory/labels.ts';
import { present, unique } from '../../text/lists.ts';
import { counted, grouped } from '../../text/wording.ts';
import { DERIVED } from '../../workspace/derived/record.ts';
import { type Context, finish, titledList } from '../context.ts';
import { withHandOverFlags } from '../shared-flags.ts';

export const examples = {
  'discover npm:degit --yes': 'first survey a packaged product',
  'discover make derived': 'then recover its sources',
};

export const withFlags = withHandOverFlags;

type DerivedFlags = Parameters<typeof derived>[1] & { json?: boolean };

export async function run(context: Context, flags: DerivedFlags): Promise<number> {
  const result = await derived(context, flags);
  const listed = (title: string, lines: string[]): string[] => titledList(title, lines, 12, '; --json lists them all');
  const made = result.made.map(({ kind, from, files, thirdParty }) =>
    present([
      `${DERIVED_LABELS[kind]} from ${from}: ${counted(files, 'file')}`,
      thirdParty > 0 && `${grouped(thirdParty)} more set aside as third-party`,
    ]).join(', and '),
  );
  const lines = [
    ...listed(`Made, in ${join(flags.workspace ?? 'workspace', DERIVED)}, and added to the dispatch mapping:`, made),
    ...listed(
      'Not made:',
      result.skipped.flatMap(({ from, reason, command }) => (command ? [] : `${from}: ${reason}`)),
    ),
    ...listed(
      'To make the rest, run these in a scratch copy of the target:',
      unique(present(result.skipped.map(({ command }) => command))),
    ),
  ];
  const nothing = 'There is nothing to derive: no source map, minified file, binary or schema.';
  return finish(context, flags.json ? result : lines.length > 0 ? lines : [nothing]);
}
