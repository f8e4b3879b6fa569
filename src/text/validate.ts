import * as z from 'zod/mini';
import { shownKey } from './formats.ts';

function describe(issue: z.core.$ZodIssue): string {
  if (issue.code === 'invalid_type')
    return `should be ${/^[aeiou]/.test(issue.expected) ? 'an' : 'a'} ${issue.expected}`;
  if (issue.code === 'invalid_value') return `should be one of ${issue.values.join(', ')}`;
  if (issue.code === 'unrecognized_keys') return `has the unknown field "${shownKey(issue.keys[0] ?? '')}"`;
  if (issue.code !== 'too_small') return 'is not valid';
  return issue.origin === 'number' ? `should be at least ${issue.minimum}` : 'should not be empty';
}

/** Throws one line that names the first wrong field. */
export function validated<Schema extends z.ZodMiniType>(schema: Schema, value: unknown): z.output<Schema> {
  const result = z.safeParse(schema, value);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const path = issue?.path.map((key) => (typeof key === 'string' ? shownKey(key) : key)) ?? [];
  throw new Error(issue ? `${z.core.toDotPath(path) || 'the file'} ${describe(issue)}` : 'it is not valid');
}
