// What a return visit opens with.
import type { ReturnVisit } from '../../hand-over/return-visit.ts';
import { groupBy, present, sortedBy } from '../../text/lists.ts';
import { nameOf } from '../../text/paths.ts';
import { counted, shortList } from '../../text/wording.ts';
import { doubt, faint, type Line, STRETCH, strong, widthOf } from '../widgets/line.ts';
import type { AddRow } from './add-list.ts';

/** `12 Dec`, in local time, with the year if it is not this one. */
function dayOf(date = ''): string {
  const then = new Date(date);
  if (Number.isNaN(then.getTime())) return 'the last inventory';
  const [, month, , year] = then.toDateString().split(' ');
  return `${then.getDate()} ${month}${then.getFullYear() === new Date().getFullYear() ? '' : ` ${year}`}`;
}

/** As much detail as fits the width. */
export function sinceLine({ date, changes, stale }: ReturnVisit, width: number): Line {
  const start = ` Since ${dayOf(date)}: `;
  const weighty = changes.filter(({ noun }) => noun);
  const groups = [...groupBy(weighty, ({ sign, noun }) => `${sign}${noun}`).values()];
  const others = changes.length - weighty.length;
  const byNoun = (withNames: boolean): string[] =>
    present([
      ...groups.map((group) => {
        const [{ sign, noun = '' }] = group;
        const names = withNames ? present(group.map(({ path }) => path && nameOf(path))) : [];
        return `${sign}${counted(group.length, noun)}${names.length > 0 ? ` (${shortList(names, 2)})` : ''}`;
      }),
      others > 0 && counted(others, groups.length > 0 ? 'other change' : 'change'),
    ]);
  const sentence = (parts: string[]): string =>
    `${present([...parts, stale.length > 0 && `${counted(stale.length, 'packet')} stale`]).join(', ') || 'the inventory lists the same things'}.`;
  const fitting = [byNoun(true), byNoun(false)].map(sentence).find((text) => widthOf(start + text) <= width);
  return [strong(start), fitting ?? sentence(changes.length > 0 ? [counted(changes.length, 'change')] : [])];
}

/** What came and went stands first, then the stale packets, then the rest. */
export function changeRows({ changes, stale }: ReturnVisit): AddRow[] {
  const rows = (isWeighty: boolean): AddRow[] =>
    sortedBy(
      changes.filter(({ noun }) => Boolean(noun) === isWeighty),
      ({ sign }) => String('+-~'.indexOf(sign)),
    ).map(({ text }) => ({ line: [text], page: { title: 'Change', lines: () => [text] } }));
  const packets = stale.map(
    (id): AddRow => ({ line: [doubt('! '), `packet ${id} is stale`, STRETCH, faint('its files changed')] }),
  );
  return [...rows(true), ...packets, ...rows(false)];
}
