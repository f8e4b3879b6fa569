import { isDeepStrictEqual } from 'node:util';
import { composed } from '../text/accents.ts';
import { unique } from '../text/lists.ts';
import { redact } from '../text/secrets/redact.ts';
import type { Addition, Decisions, Exclusion, GapAnswer, RowChoice, Settings } from './decisions.ts';

type Item = Pick<Exclusion | Addition, 'kind' | 'item'>;

export function keyOf({ kind, item }: Item): string {
  return `${kind} ${composed(item).replace(/\/$/, '')}`;
}

/** A repeated item keeps its place, and its reason unless a new one is given. */
function withItems<T extends Exclusion | Addition>(items: T[], added: T[]): T[] {
  const byKey = new Map(items.map((item) => [keyOf(item), item]));
  for (const item of added) {
    const earlier = byKey.get(keyOf(item));
    byKey.set(keyOf(item), { ...earlier, ...item, reason: redact(item.reason) || (earlier?.reason ?? '') });
  }
  return [...byKey.values()];
}

export function exclude(decisions: Decisions, ...exclusions: Exclusion[]): Decisions {
  return { ...decisions, exclusions: withItems(decisions.exclusions, exclusions) };
}

export function lift(decisions: Decisions, lifted: Item): Decisions {
  return { ...decisions, exclusions: decisions.exclusions.filter((item) => keyOf(item) !== keyOf(lifted)) };
}

export function setReason(decisions: Decisions, changed: Item, reason: string): Decisions {
  const exclusions = decisions.exclusions.map((item) =>
    keyOf(item) === keyOf(changed) ? { ...item, reason: redact(reason) } : item,
  );
  return { ...decisions, exclusions };
}

export function add(decisions: Decisions, ...additions: Addition[]): Decisions {
  return { ...decisions, additions: withItems(decisions.additions, additions) };
}

export function removeAddition(decisions: Decisions, removed: Item): Decisions {
  return { ...decisions, additions: decisions.additions.filter((item) => keyOf(item) !== keyOf(removed)) };
}

/** An undefined value goes back to its default. */
export function changeSettings(decisions: Decisions, change: Settings): Decisions {
  const { exclusions, additions, gaps, dispatch, ...earlier } = decisions;
  const settings = Object.entries({ ...earlier, ...change }).filter(([, value]) => value !== undefined);
  return { ...Object.fromEntries(settings), exclusions, additions, gaps, dispatch };
}

/** An empty name gives the detected one back. */
export function rename(decisions: Decisions, name: string): Decisions {
  return changeSettings(decisions, { name: name.trim() || undefined });
}

export function noteLine(text: string): string {
  return redact(text).normalize().replace(/\s+/g, ' ').trim();
}

/** Each note becomes one line, and stands once. */
export function addNotes(decisions: Decisions, ...added: string[]): Decisions {
  const lines = [...(decisions.notes ?? []), ...added].map(noteLine);
  const notes = unique(lines.filter(Boolean));
  return changeSettings(decisions, { notes: notes.length > 0 ? notes : undefined });
}

export function removeNote(decisions: Decisions, removed: string): Decisions {
  return addNotes({ ...decisions, notes: decisions.notes?.filter((note) => note !== removed) });
}

export function answerGap(decisions: Decisions, id: string, answer: GapAnswer | undefined): Decisions {
  const { [id]: _, ...others } = decisions.gaps;
  return { ...decisions, gaps: answer ? { ...others, [id]: answer } : others };
}

/** An undefined field goes back to its default. */
export function chooseRow(decisions: Decisions, id: string, change: RowChoice): Decisions {
  const { [id]: earlier, ...others } = decisions.dispatch;
  const fields = Object.entries({ ...earlier, ...change }).filter(([, value]) => value !== undefined);
  return { ...decisions, dispatch: fields.length > 0 ? { ...others, [id]: Object.fromEntries(fields) } : others };
}

/** Applies our changes since `base` on top of what someone else saved in the meantime. */
export function merge(base: Decisions, ours: Decisions, theirs: Decisions): Decisions {
  const pick = <T>(old: T, our: T, their: T): T => (isDeepStrictEqual(old, our) ? their : our);
  function mergeEntries<T>(entriesOf: (side: Decisions) => [string, T][]): [string, T][] {
    const [old, our, their] = [new Map(entriesOf(base)), new Map(entriesOf(ours)), new Map(entriesOf(theirs))];
    return unique([...their.keys(), ...our.keys()]).flatMap((key): [string, T][] => {
      const value = pick(old.get(key), our.get(key), their.get(key));
      return value === undefined ? [] : [[key, value]];
    });
  }
  const mergeItems = <T extends Item>(itemsOf: (side: Decisions) => T[]): T[] =>
    mergeEntries((side) => itemsOf(side).map((item): [string, T] => [keyOf(item), item])).map(([, item]) => item);
  const merged = {
    exclusions: mergeItems((side) => side.exclusions),
    additions: mergeItems((side) => side.additions),
    gaps: Object.fromEntries(mergeEntries((side) => Object.entries(side.gaps))),
    dispatch: Object.fromEntries(mergeEntries((side) => Object.entries(side.dispatch))),
  };
  const settings = mergeEntries(({ exclusions, additions, gaps, dispatch, notes, ...rest }) => Object.entries(rest));
  const notes = mergeEntries((side) => (side.notes ?? []).map((note): [string, true] => [note, true]));
  return addNotes(changeSettings(merged, Object.fromEntries(settings)), ...notes.map(([note]) => note));
}
