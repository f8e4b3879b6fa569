import { SOURCE_TYPES } from '../../../decisions/decisions.ts';
import type { Inventory } from '../../../inventory/inventory.ts';
import { SOURCE_TYPE_RECORDS } from '../../../inventory/source-types.ts';
import { sum } from '../../../text/lists.ts';
import { grouped, rounded } from '../../../text/wording.ts';
import { doubt, faint, type Line, STRETCH, strong, wrapped } from '../../widgets/line.ts';

interface Figure {
  label: string;
  of(inventory: Inventory): number;
  show?(count: number): string;
  /** Listed even when it has not changed. */
  isStanding?: boolean;
}

const FIGURES: Figure[] = [
  { label: 'Source files', of: ({ languages }) => sum(languages, ({ files }) => files), isStanding: true },
  { label: 'Test files', of: ({ tests }) => sum(tests, ({ files }) => files) },
  { label: 'Docs', of: ({ docs }) => sum(docs, ({ files }) => files ?? 1) },
  { label: 'Contracts', of: ({ contracts }) => contracts.length },
  { label: 'Binaries', of: ({ binaries }) => sum(binaries, ({ paths }) => paths.length) },
  { label: 'Likely secrets', of: ({ sensitive }) => sensitive.length },
  { label: 'Gaps', of: ({ gaps }) => gaps.length, isStanding: true },
  { label: 'Dispatch rows', of: ({ dispatch }) => dispatch.length, isStanding: true },
  { label: 'Tokens', of: ({ dispatch }) => sum(dispatch, ({ tokens }) => tokens), show: rounded, isStanding: true },
];

function figureLines(figures: Figure[], before: Inventory, after: Inventory): Line[] {
  return figures.flatMap(({ label, of, show = grouped, isStanding }): Line[] => {
    const [was, is] = [show(of(before)), show(of(after))];
    if (was !== is) return [[label, STRETCH, faint(`${was} → `), strong(is)]];
    return isStanding ? [[faint(label), STRETCH, faint(is)]] : [];
  });
}

/** What the exclusions do to the counts, the gaps and the dispatch mapping. */
export function effectLines(before: Inventory, after: Inventory, width: number): Line[] {
  const lost = SOURCE_TYPES.filter((type) => after.availability[type].status !== before.availability[type].status);
  const onlyIn = (one: Inventory, other: Inventory): string[] =>
    one.gaps.filter(({ id }) => !other.gaps.some((gap) => gap.id === id)).map(({ title }) => title);
  const languages = before.languages.map(({ name }) => ({
    label: name,
    of: ({ languages }: Inventory) => languages.find((language) => language.name === name)?.files ?? 0,
  }));
  return [
    ...figureLines(FIGURES, before, after),
    ...lost.map(
      (type): Line => [SOURCE_TYPE_RECORDS[type].label, STRETCH, doubt(`→ ${after.availability[type].status}`)],
    ),
    ...onlyIn(after, before).flatMap((title) => wrapped(`New gap: ${title}`, width, 'doubt', 2)),
    ...onlyIn(before, after).flatMap((title) => wrapped(`Gap closed: ${title}`, width, 'good', 2)),
    ...figureLines(languages, before, after),
  ];
}
