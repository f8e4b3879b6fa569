import { isRecord } from '../text/loose-data.ts';

function isEmpty(value: unknown): boolean {
  if (typeof value === 'string') return value.trim() === '';
  return value === null || (typeof value === 'object' && Object.keys(value).length === 0);
}

/** Some models fill in every field, with null or an empty value where they mean nothing. */
export function withoutEmpties(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutEmpties).filter((item) => !isEmpty(item));
  if (!isRecord(value)) return value;
  const fields = Object.entries(value).map(([name, field]) => [name, withoutEmpties(field)]);
  return Object.fromEntries(fields.filter(([, field]) => !isEmpty(field)));
}
