import { present, sortedBy } from '../../text/lists.ts';
import { bullets, code, codeList, escaped, section, table } from '../../text/markdown.ts';
import { looksLikeUrl } from '../../text/urls.ts';
import { counted, grouped, rounded } from '../../text/wording.ts';
import type { DispatchRow } from '../dispatch/rows.ts';
import type { Inventory } from '../inventory.ts';
import { recommendedModes } from '../key-findings.ts';
import { rolesOf } from '../labels.ts';
import { field } from './front.ts';

const MOST_UNKNOWNS = 6;

export function summary(inventory: Inventory): string {
  const { gaps, unknown, notices } = inventory;
  const nested = (items: string[]): string => items.map((item) => `\n  - ${item}`).join('');
  const standing = gaps.filter(({ state }) => state !== 'dismissed');
  const titles = (some: Inventory['gaps']): string[] =>
    some.map(({ title, state }) => escaped(title) + (state === 'kept' ? ' (known)' : ''));
  const usual = standing.filter(({ isUsual }) => isUsual);
  const unchecked = standing.filter(({ kind, isUsual }) => kind === 'not-checked' && !isUsual);
  const notable = standing.filter((gap) => !usual.includes(gap) && !unchecked.includes(gap));
  const unread = unknown.slice(0, MOST_UNKNOWNS).map(({ subject, reason }) => `${code(subject)}: ${escaped(reason)}`);
  if (unknown.length > MOST_UNKNOWNS)
    unread.push(`${grouped(unknown.length - MOST_UNKNOWNS)} more in \`inventory.json\``);
  const fields = [
    `**Gaps:**${nested(present([...titles(notable), titles(unchecked).join('; ')])) || ' None'}`,
    field('Usual for such a target', titles(usual).join('; ')),
    unread.length > 0 && `**Could not be looked at:**${nested(unread)}`,
    field('Recommended analysis modes', recommendedModes(inventory).join(', ') || 'None'),
    ...notices.map((notice) => field('Note', escaped(notice))),
  ];
  return section('## Summary', bullets(present(fields)));
}

const MOST_INPUTS = 4;
/** Below this, no size bears on the plan. */
const FEWEST_TOKENS_TO_PLAN = 1000;

function longList(items: string[]): string {
  return codeList(items, MOST_INPUTS) + (items.length > MOST_INPUTS + 1 ? ' in `inventory.json`' : '');
}

function inputCell({ inputs, createdFrom, except, skip, credentials, queries, wouldStart }: DispatchRow): string {
  const paths = inputs.filter((input) => !looksLikeUrl(input));
  const urls = inputs.filter(looksLikeUrl);
  return present([
    longList(paths),
    urls.length > 0 && `(web) ${longList(urls)}`,
    createdFrom && `(created from ${codeList(createdFrom, 2)})`,
    queries && `(web) search for ${codeList(queries, 12)}`,
    except.length > 0 && `**except** ${longList(except)}`,
    skip.length > 0 && `skip ${codeList(skip, 1)}`,
    wouldStart && `**would start what is off-limits:** ${codeList(wouldStart, 5)}`,
    credentials && `credential in ${codeList(credentials, 5)}`,
  ]).join('; ');
}

export function dispatchMapping({ dispatch, switchedOff }: Inventory): string {
  const isLarge = dispatch.some(({ tokens }) => tokens >= FEWEST_TOKENS_TO_PLAN);
  const rows = sortedBy(dispatch, ({ priority }) => priority).map((row) => [
    row.label,
    escaped(rolesOf(row)),
    escaped(row.skill),
    row.priority,
    inputCell(row),
    ...(isLarge
      ? [
          present([
            row.files > 0 && counted(row.files, 'file'),
            row.tokens > 0 && `about ${rounded(row.tokens)} token${row.tokens === 1 ? '' : 's'}`,
            row.packets > 1 && `about ${rounded(row.packets)} packets`,
          ]).join(', '),
        ]
      : []),
  ]);
  return section(
    '## Dispatch Mapping',
    rows.length > 0
      ? 'P0 is essential, and P3 only if time allows. `discover make packets` writes the briefs.'
      : 'There is nothing to send an agent to.',
    table(['Source Type', 'Agent Role', 'Skill', 'Priority', 'Input Path', ...(isLarge ? ['Size'] : [])], rows),
    field('Switched off by the user (send no agent)', switchedOff.map(({ label }) => label).join(', ')),
  );
}
