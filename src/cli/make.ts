import { join } from 'node:path';
import { installedAgents } from '../agents/agents.ts';
import { copy } from '../hand-over/copy/command.ts';
import { derived } from '../hand-over/derived.ts';
import { packets } from '../hand-over/packets/command.ts';
import { packetCounts } from '../hand-over/packets/packet-list.ts';
import { DERIVED_LABELS } from '../inventory/labels.ts';
import type { CopyOptions, PacketsOptions } from '../session/options.ts';
import { asJson } from '../text/json.ts';
import { present, unique } from '../text/lists.ts';
import { shellWord } from '../text/printable.ts';
import { counted, grouped, shortList } from '../text/wording.ts';
import { DERIVED } from '../workspace/derived/record.ts';
import { PACKET_LIST } from '../workspace/names.ts';
import { asLines, type Context, EXIT } from './context.ts';

export type MakeFlags = CopyOptions & PacketsOptions & { json?: boolean };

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

/** `discover make packets` */
export async function makePackets(context: Context, flags: MakeFlags): Promise<number> {
  const result = await packets(context, flags);
  const workspace = flags.workspace ?? 'workspace';
  const lines = [
    `${packetCounts(result.packets)}, of at most ${grouped(result.budget)} tokens each.`,
    `Their order and their briefs are in ${join(workspace, PACKET_LIST)}. To start an agent on them:`,
    `  discover launch ${installedAgents(context.system)[0] ?? 'claude'}${flags.workspace ? ` --workspace ${shellWord(workspace)}` : ''}`,
  ];
  context.stdout(flags.json ? asJson(result) : asLines(lines));
  return EXIT.done;
}

const MOST_LISTED = 12;

/** `discover make derived` */
export async function makeDerived(context: Context, flags: MakeFlags): Promise<number> {
  const result = await derived(context, flags);
  const listed = (title: string, lines: string[]): string[] => {
    const more =
      lines.length > MOST_LISTED ? [`and ${grouped(lines.length - MOST_LISTED)} more; --json lists them all`] : [];
    return lines.length > 0 ? [title, ...[...lines.slice(0, MOST_LISTED), ...more].map((line) => `  ${line}`)] : [];
  };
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
  context.stdout(
    flags.json
      ? asJson(result)
      : asLines(
          lines.length > 0 ? lines : ['There is nothing to derive: no source map, minified file, binary or schema.'],
        ),
  );
  return EXIT.done;
}
