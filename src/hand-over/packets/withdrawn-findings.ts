// Agents can read all of findings/, so what was written about something that has since become off-limits leaves it.
import { join } from 'node:path';
import type { Exclusion } from '../../decisions/decisions.ts';
import { scopeOf } from '../../decisions/scope.ts';
import { digestOf } from '../../decisions/trail.ts';
import { Boundary } from '../../file-index/boundary.ts';
import { spellingsOnDisk } from '../../file-index/spellings.ts';
import type { Assessment } from '../../inventory/assess.ts';
import { attempt, type Files } from '../../system/files.ts';
import { absolutePath } from '../../target/target.ts';
import { composed } from '../../text/accents.ts';
import { decodeText } from '../../text/decode.ts';
import { isBeneathAny, nameOf } from '../../text/paths.ts';
import { FINDINGS, FINDINGS_INDEX, FINDINGS_MARK } from '../../workspace/findings.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { LARGEST_FINDING, readFindings } from '../findings/finding.ts';
import { outputOf } from './brief.ts';
import { idStemOf } from './names.ts';
import { type PacketRecord, subjectsIn } from './record.ts';

/** What stands in backticks may hold spaces. */
const MENTIONS = [/`([^`\n]{1,500}?)(:\d[\d,:-]*)?`/g, /([\p{L}\p{M}\p{N}_@./+-]+)(:\d+)?/gu];

function filesUnder(files: Files, workspace: Workspace, folder: string): string[] {
  return (attempt(() => files.list(workspace.pathOf(folder))) ?? []).flatMap((entry) => {
    const name = `${folder}/${entry.name}`;
    return entry.isDirectory() ? filesUnder(files, workspace, name) : entry.isFile() ? name : [];
  });
}

/** How a text would name a page, a host, a port or a service. */
function addressIn({ kind, item }: Exclusion): RegExp[] {
  if (kind === 'path' || kind === 'glob' || kind === 'type') return [];
  const name = item.replace(/^(\w+:\/\/|service:|port(?=:))|\/$/g, '').replace(/[^\w]/g, '\\$&');
  return [new RegExp(`${kind === 'port' ? '' : '(?<![\\w-])'}${name}(?![\\w-])`, 'i')];
}

/**
 * Whether a text speaks of what was closed after the last briefs. An agent may well say that it left alone what its brief
 * forbade, so with no record of the briefs, an exclusion's bare name does not count.
 */
function mentionTest(
  files: Files,
  { decisions, target }: Assessment,
  earlier: PacketRecord | undefined,
): ((text: string) => boolean) | undefined {
  const known = earlier?.exclusions && new Set(earlier.exclusions);
  const exclusions = decisions.exclusions.filter((exclusion) => !known?.has(digestOf(exclusion)));
  if (exclusions.length === 0) return undefined;
  const { paths, globs } = scopeOf({ ...decisions, exclusions }, target);
  const boundary = new Boundary(paths, globs);
  const inBriefs = new Set(known ? [] : [...paths, ...globs].map(composed));
  const addresses = known ? exclusions.flatMap(addressIn) : [];
  const isClosed = ([, typed = '', line]: RegExpMatchArray): boolean => {
    const path = composed(typed.replace(target.location, '').replace(/^\.\/|\.+$/g, ''));
    if (!(line || (/[./]/.test(path) && !inBriefs.has(path))) || !boundary.hides(path)) return false;
    return spellingsOnDisk(files, absolutePath(target, path)).length > 0;
  };
  return (text) =>
    addresses.some((address) => address.test(text)) || MENTIONS.some((form) => [...text.matchAll(form)].some(isClosed));
}

/** Moves them to the workspace's backups. Returns what to tell the user. */
export function withdrawFindings(
  files: Files,
  workspace: Workspace,
  assessment: Assessment,
  earlier: PacketRecord | undefined,
): string[] {
  const { offLimits, materials, findings, rows } = assessment;
  const closed = new Set([...materials.closed, ...findings.sensitive.map(({ path }) => path)]);
  const isClosed = (path: string): boolean =>
    offLimits.boundary.hides(path) || closed.has(path) || isBeneathAny(path, closed);
  const subjects = new Map([...subjectsIn(earlier)].map(([id, paths]) => [outputOf(id), paths]));
  for (const { id, seen } of readFindings(files, workspace).values())
    subjects.set(outputOf(id), [...(subjects.get(outputOf(id)) ?? []), ...Object.keys(seen?.files ?? {})]);
  const closedTypes = assessment.decisions.exclusions.flatMap(({ kind, item }) => (kind === 'type' ? item : []));
  const stems = rows
    .map(({ row }) => ({ stem: idStemOf(row.id), type: row.sourceType }))
    .sort((a, b) => b.stem.length - a.stem.length);
  const isOfClosedType = (name: string): boolean =>
    closedTypes.includes(stems.find(({ stem }) => new RegExp(`^${FINDINGS}/${stem}[-.]`).test(name))?.type ?? '');
  const mentions = mentionTest(files, assessment, earlier);

  return filesUnder(files, workspace, FINDINGS).flatMap((name) => {
    const isAbout = isOfClosedType(name) || subjects.get(name)?.some(isClosed);
    if (name === FINDINGS_MARK || name === FINDINGS_INDEX || !(isAbout || mentions)) return [];
    const path = join(workspace.folder, name);
    const bytes = files.readWhole(path, LARGEST_FINDING);
    if (!bytes || !(isAbout || mentions?.(decodeText(bytes)))) return [];
    const kept = workspace.backUp(nameOf(name), bytes);
    files.remove(path);
    return `${name} is about something that is now off-limits, so agents no longer get it. It is kept as ${kept}`;
  });
}
