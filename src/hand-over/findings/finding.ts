// A finding's file. Its front matter says what it was written about, so that it needs no other record.
import { createHash } from 'node:crypto';
import * as z from 'zod/mini';
import { attempt, type Files } from '../../system/files.ts';
import { replaceFiles } from '../../system/safe-writes.ts';
import { decodeText } from '../../text/decode.ts';
import { readFrontmatter, withFrontmatter } from '../../text/frontmatter.ts';
import { compareText } from '../../text/lists.ts';
import { FINDINGS, FINDINGS_INDEX } from '../../workspace/findings.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { outputOf } from '../packets/brief.ts';

/** A packet's files as an agent saw them. */
export interface Seen {
  row: string;
  lines?: number[] | undefined;
  /** Digests, by a name that is the same in every clone. */
  files: Record<string, string>;
}

export interface Finding {
  id: string;
  /** Without its front matter. */
  body: string;
  /** The fields of the front matter that are not ours. */
  otherFields: Record<string, unknown>;
  /** The digest of the body. */
  text: string;
  seen: Seen | undefined;
  /** Whether the body is the one that the front matter was written for. */
  isSealed: boolean;
}

export const LARGEST_FINDING = 2 ** 28;
/** A packet may hold many thousands of files. */
const LARGEST_FRONT_MATTER = 2 ** 24;
const LONGEST_PLACEHOLDER = 400;
const PLACEHOLDER =
  /^(todo|tbd|tba|wip|fixme|placeholder|stub|lorem ipsum)\b|^(n\/a|none|null|empty|done|ok|pending|draft)\W*$|\b(a placeholder|placeholder text|in progress|coming soon|go(es)? here|(findings|text|content) here|to (be (written|done|added|completed|filled in)|follow|come)|(fill|write|add)\w* .{0,30}later)\W*$/i;

const stored = z.object({
  row: z.string(),
  text: z.string(),
  lines: z.optional(z.array(z.coerce.number())),
  files: z.record(z.string(), z.string()),
});

export function shortDigest(content: string | Buffer): string {
  return createHash('sha256').update(content).digest('hex').slice(0, 16);
}

/** An editor or a formatter may change blank space. */
const digestOfBody = (body: string): string => shortDigest(body.replace(/\s+/g, ''));

function parseFinding(id: string, content: string): Finding {
  const { fields, body: rest, warnings } = readFrontmatter(content, LARGEST_FRONT_MATTER);
  const { discover, ...others } = fields;
  // A text may also start with a rule.
  const hasFields = discover !== undefined || (warnings.length === 0 && Object.keys(others).length > 0);
  const body = (hasFields ? rest : content).replace(/^\s*\n/, '');
  const { text: sealed, ...seen } = stored.safeParse(discover).data ?? {};
  const text = digestOfBody(body);
  const otherFields = hasFields ? others : {};
  return { id, body, otherFields, text, seen: 'row' in seen ? seen : undefined, isSealed: sealed === text };
}

function saysSomething(body: string): boolean {
  const lines = body
    .replace(/<!--[\s\S]{0,2000}?-->|^ {0,3}#+ .*|^.+\n=+$/gm, '')
    .split('\n')
    .map((line) =>
      line
        .replace(/^[^\p{L}\p{N}]+/u, '')
        .replaceAll('_', ' ')
        .trim(),
    );
  return lines.some((line) => line.length > LONGEST_PLACEHOLDER || (line !== '' && !PLACEHOLDER.test(line)));
}

/** False for one that is empty, only headings, or a placeholder. */
export function isRealFinding(content: string): boolean {
  return saysSomething(parseFinding('', content).body);
}

/** The ids of all files in the folder, placeholders too. */
export function findingIds(files: Files, workspace: Workspace): string[] {
  return (attempt(() => files.list(workspace.pathOf(FINDINGS))) ?? [])
    .filter((entry) => entry.isFile() && entry.name.endsWith('.md') && `${FINDINGS}/${entry.name}` !== FINDINGS_INDEX)
    .map(({ name }) => name.slice(0, -'.md'.length))
    .sort(compareText);
}

/** The real ones, by id. */
export function readFindings(files: Files, workspace: Workspace): Map<string, Finding> {
  const all = findingIds(files, workspace).map((id) => {
    const bytes = attempt(() => files.readWhole(workspace.pathOf(outputOf(id)), LARGEST_FINDING));
    return parseFinding(id, decodeText(bytes ?? Buffer.of()));
  });
  return new Map(all.filter(({ body }) => saysSomething(body)).map((finding) => [finding.id, finding]));
}

export function writeFinding(files: Files, workspace: Workspace, finding: Finding, seen: Seen): void {
  const { id, body, text, otherFields } = finding;
  const sorted = Object.fromEntries(Object.entries(seen.files).sort(([a], [b]) => compareText(a, b)));
  const discover = { formatVersion: 1, row: seen.row, text, ...(seen.lines && { lines: seen.lines }), files: sorted };
  const content = withFrontmatter({ ...otherFields, discover }, body);
  replaceFiles(files, [{ path: workspace.pathOf(outputOf(id)), content }]);
}

/** Writes an agent's draft whole, as the packet's finding. Returns false, and writes nothing, if it is no real one. */
export function acceptFinding(files: Files, workspace: Workspace, id: string, draft: string, seen: Seen): boolean {
  const finding = parseFinding(id, decodeText(Buffer.from(draft)));
  if (!saysSomething(finding.body)) return false;
  writeFinding(files, workspace, finding, seen);
  return true;
}
