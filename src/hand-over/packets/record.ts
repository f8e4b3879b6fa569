import * as z from 'zod/mini';
import { attempt, type Files } from '../../system/files.ts';
import { FINDINGS, FINDINGS_MARK } from '../../workspace/findings.ts';
import { PACKET_RECORD } from '../../workspace/names.ts';
import type { Workspace } from '../../workspace/workspace.ts';

const text = z.string();
const maybe = z.optional(text);
const lines = z.optional(z.array(z.number()));
const seen = z.optional(z.object({ row: text, lines, files: z.record(text, text) }));
const record = z.object({
  budget: z.number(),
  packets: z.array(
    z.object({
      // It becomes a file's name.
      id: text.check(z.regex(/^[a-z][a-z\d-]*$/)),
      row: text,
      paths: z.array(text),
      lines,
      /** Its files when the brief was written, and a digest of their sizes and times. */
      seen,
      stamp: maybe,
      /** Its files when an agent was last started on them. */
      handed: seen,
      /** Its state then, and the digest of its finding's text. */
      state: maybe,
      text: maybe,
      /** Only in a record of release 0.1.0. */
      trace: z.optional(z.object({ content: maybe, output: maybe, basis: maybe })),
    }),
  ),
  /** The digests of those that the briefs were written under. */
  exclusions: z.optional(z.array(text)),
  /** By id, the files that have left a packet since it has had findings. */
  formerPaths: z.optional(z.record(text, z.array(text))),
});

export type PacketRecord = z.infer<typeof record>;
export type RecordedPacket = PacketRecord['packets'][number];

/** Undefined when there is none that can be read. */
export function readRecord(files: Files, workspace: Workspace): PacketRecord | undefined {
  return attempt(() => record.parse(JSON.parse(String(files.readWhole(workspace.pathOf(PACKET_RECORD), 2 ** 29)))));
}

/** By id, every file that a packet's findings may have been written about. */
export function subjectsIn(earlier: PacketRecord | undefined): Map<string, string[]> {
  const subjects = new Map(Object.entries(earlier?.formerPaths ?? {}));
  for (const { id, paths } of earlier?.packets ?? []) subjects.set(id, [...paths, ...(subjects.get(id) ?? [])]);
  return subjects;
}

/** The record stays out of git, so in a fresh clone only the findings and their index show it. */
export function hasPackets(files: Files, folder: string): boolean {
  if (files.stat(`${folder}/${PACKET_RECORD}`)) return true;
  const written = files.stat(`${folder}/${FINDINGS_MARK}`) && attempt(() => files.list(`${folder}/${FINDINGS}`));
  return written?.some(({ name }) => name.endsWith('.md')) ?? false;
}
