import { redact } from './secrets/redact.ts';

/** `1,847`. Written out because loading Intl's number data would be a tenth of a whole run. */
export function grouped(count: number): string {
  return String(Math.round(count)).replace(/\B(?=(\d{3})+$)/g, ',');
}

export function counted(count: number, singular: string, plural = `${singular}s`): string {
  return `${grouped(count)} ${count === 1 ? singular : plural}`;
}

/** `950`, `4.2k`, `410k`, `1.3M`. */
export function rounded(count: number): string {
  const units: [number, string][] = [
    [1e9, 'B'],
    [1e6, 'M'],
    [1e3, 'k'],
  ];
  const [size, suffix] = units.find(([least]) => count >= least * 0.9995) ?? [1, ''];
  const value = count / size;
  return `${value < 10 && size > 1 ? Number(value.toFixed(1)) : Math.round(value)}${suffix}`;
}

/** `a, b and 3 more`. */
export function shortList(items: readonly string[], most: number, shown = (item: string): string => item): string {
  if (items.length <= most + 1) return items.map(shown).join(', ');
  return `${items.slice(0, most).map(shown).join(', ')} and ${grouped(items.length - most)} more`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** One line of at most so many characters. */
export function clipped(text: string, most: number): string {
  // Half a secret would no longer be known for one.
  const line = redact(text.slice(0, 4 * most + 2000))
    .slice(0, 4 * most)
    .replace(/\s+/g, ' ')
    .trim();
  return line.length <= most ? line : `${line.slice(0, most - 1).replace(/ \S*$|\p{Cs}$/u, '')}…`;
}
