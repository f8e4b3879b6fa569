import { structuredPatch } from 'diff';

const MOST_DIFF_EDITS = 3000;

/** Unified diff lines, each starting with ' ', '+', '-' or '@@'. */
export function diffOf(before: string, after: string): string[] {
  const options = { context: 2, maxEditLength: MOST_DIFF_EDITS };
  const patch = structuredPatch('', '', before, after, undefined, undefined, options);
  if (!patch) return ['@@ too many changed lines to show @@'];
  return patch.hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
    `@@ -${oldLines === 0 ? oldStart - 1 : oldStart},${oldLines} +${newStart},${newLines} @@`,
    ...lines.filter((line) => !line.startsWith('\\')),
  ]);
}
