// Which files the findings are about. That, and no record of this machine's, is what keeps packets as they were.
import type { Files } from '../../system/files.ts';
import { compareText } from '../../text/lists.ts';
import { findingIds, readFindings } from '../findings/finding.ts';
import { type Place, portableName } from '../findings/seen.ts';
import type { PacketRequest } from './plan.ts';
import type { PacketRecord } from './record.ts';

const ID = /^[a-z][a-z\d-]*$/;

/** The record speaks only for a finding that has no front matter yet, or that an agent is at work on. */
export function claimsOf(
  files: Files,
  place: Place,
  record: PacketRecord | undefined,
): Pick<PacketRequest, 'claims' | 'unclaimed' | 'portable'> {
  const portable = (path: string): string => portableName(place, path);
  const findings = readFindings(files, place.workspace);
  const written = new Set(findingIds(files, place.workspace));
  const stated = [...findings.values()].flatMap(({ id, seen }) =>
    seen && ID.test(id) ? { id, row: seen.row, lines: seen.lines, paths: Object.keys(seen.files) } : [],
  );
  const recorded = (record?.packets ?? [])
    .filter(({ id, handed }) => !findings.get(id)?.seen && (written.has(id) || handed))
    .map(({ id, row, lines, paths }) => ({ id, row, lines, paths: paths.map(portable) }));
  // Where two name a file, a packet was split, and the smaller is the later.
  const claims = [...stated, ...recorded].sort((a, b) => a.paths.length - b.paths.length || compareText(a.id, b.id));
  for (const { id } of claims) written.delete(id);
  return { claims, unclaimed: written, portable };
}
