import { isUtf8 } from 'node:buffer';
import { createHash } from 'node:crypto';
import { deflateSync } from 'node:zlib';
import { structuredPatch } from 'diff';
import { masksIn } from '../../masks/masks.ts';
import { pathForNode } from '../../system/odd-names.ts';
import { present } from '../../text/lists.ts';
import { isExecutable, type Version } from './version.ts';

const MOST_DIFF_EDITS = 3000;
const NO_LINE_END = '\\ No newline at end of file';
const BASE_85 = '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~';
const BYTES_IN_A_LINE = 52;
const NOTHING = Buffer.of();

export interface Hunk {
  oldStart: number;
  newStart: number;
  /** Each starts with ' ', '+', '-' or '\'. */
  lines: string[];
}

const countOf = (lines: string[], signs: string): number => lines.filter(([sign = '']) => signs.includes(sign)).length;

function wholly(sign: string, text: string): string[] {
  if (text === '') return [];
  const lines = text.split('\n').map((line) => sign + line);
  return text.endsWith('\n') ? lines.slice(0, -1) : [...lines, NO_LINE_END];
}

/** Texts that differ too much to be compared quickly are replaced whole. */
export function hunksOf(before: string, after: string): Hunk[] {
  if (before === after) return [];
  const options = { context: 3, maxEditLength: MOST_DIFF_EDITS };
  const patch = before && after ? structuredPatch('', '', before, after, undefined, undefined, options) : undefined;
  return patch?.hunks ?? [{ oldStart: 1, newStart: 1, lines: [...wholly('-', before), ...wholly('+', after)] }];
}

export function hunkLines({ oldStart, newStart, lines }: Hunk): string[] {
  const range = (start: number, count: number): string => `${count === 0 ? start - 1 : start},${count}`;
  return [`@@ -${range(oldStart, countOf(lines, ' -'))} +${range(newStart, countOf(lines, ' +'))} @@`, ...lines];
}

/** A mask matches no line of the real file, so the hunk is cut wherever one is only context. */
function aroundMasks({ oldStart, newStart, lines }: Hunk): Hunk[] {
  const pieces: Hunk[] = [{ oldStart, newStart, lines: [] }];
  for (const line of lines) {
    const piece = pieces.at(-1) as Hunk;
    if (line[0] !== ' ' || masksIn(Buffer.from(line)).length === 0) piece.lines.push(line);
    else
      pieces.push({
        oldStart: piece.oldStart + countOf(piece.lines, ' -') + 1,
        newStart: piece.newStart + countOf(piece.lines, ' +') + 1,
        lines: [],
      });
  }
  return pieces.filter((piece) => countOf(piece.lines, '+-') > 0);
}

function quoted(path: string): string {
  if (/^[ !#-[\]-~]*$/.test(path)) return path;
  const spelled = [...Buffer.from(pathForNode(path))].map((byte) =>
    byte < 32 || byte > 126 || byte === 34 || byte === 92
      ? `\\${byte.toString(8).padStart(3, '0')}`
      : String.fromCharCode(byte),
  );
  return `"${spelled.join('')}"`;
}

function blobId(version: Version | undefined): string {
  if (!version) return '0'.repeat(40);
  return createHash('sha1').update(`blob ${version.bytes.length}\0`).update(version.bytes).digest('hex');
}

function binaryLines(bytes: Buffer): string[] {
  const packed = deflateSync(bytes);
  const lines = ['GIT binary patch', `literal ${bytes.length}`];
  for (let start = 0; start < packed.length; start += BYTES_IN_A_LINE) {
    const piece = packed.subarray(start, start + BYTES_IN_A_LINE);
    const padded = Buffer.concat([piece], Math.ceil(piece.length / 4) * 4);
    // The first letter gives the length: A is 1, and z is 52.
    let line = BASE_85.charAt(9 + piece.length);
    for (let at = 0; at < padded.length; at += 4)
      for (let power = 4; power >= 0; power--) line += BASE_85[Math.floor(padded.readUInt32BE(at) / 85 ** power) % 85];
    lines.push(line);
  }
  return [...lines, ''];
}

export const modeOf = (version: Version): string =>
  version.isLink ? '120000' : isExecutable(version) ? '100755' : '100644';

export interface FilePatch {
  text: string;
  /** A secret stands in or right after the changed lines, so plain `git apply` will not give the real file. */
  meetsSecret: boolean;
}

/** One file's part of a patch in git's format. */
export function patchOf(from: string, to: string, before: Version | undefined, after: Version | undefined): FilePatch {
  if (before && after && before.isLink !== after.isLink) {
    const halves = [patchOf(from, from, before, undefined), patchOf(to, to, undefined, after)];
    return { text: halves.map(({ text }) => text).join(''), meetsSecret: halves.some((half) => half.meetsSecret) };
  }
  const [oldName, newName] = [quoted(`a/${from}`), quoted(`b/${to}`)];
  const [oldBytes, newBytes] = [before?.bytes ?? NOTHING, after?.bytes ?? NOTHING];
  const head = present([
    `diff --git ${oldName} ${newName}`,
    !before && after && `new file mode ${modeOf(after)}`,
    before && !after && `deleted file mode ${modeOf(before)}`,
    before && after && modeOf(before) !== modeOf(after) && `old mode ${modeOf(before)}\nnew mode ${modeOf(after)}`,
    from !== to && `rename from ${quoted(from)}\nrename to ${quoted(to)}`,
  ]);
  const done = (body: string[], meetsSecret: boolean): FilePatch => ({
    text: `${[...head, ...body].join('\n')}\n`,
    meetsSecret,
  });
  if (oldBytes.equals(newBytes)) return done([], false);
  if ([oldBytes, newBytes].some((bytes) => bytes.includes(0) || !isUtf8(bytes))) {
    const hasMasks = masksIn(oldBytes).length + masksIn(newBytes).length > 0;
    return done([`index ${blobId(before)}..${blobId(after)}`, ...binaryLines(newBytes)], hasMasks);
  }
  const hunks = hunksOf(String(oldBytes), String(newBytes));
  const meetsSecret = hunks.some(({ lines }) =>
    lines.some((line, at) => /^[+-]/.test(line) && masksIn(Buffer.from(line + (lines[at + 1] ?? ''))).length > 0),
  );
  const names = [`--- ${before ? oldName : '/dev/null'}`, `+++ ${after ? newName : '/dev/null'}`];
  const ended = names.map((line) => (line.includes(' ', 4) ? `${line}\t` : line));
  return done([...ended, ...hunks.flatMap(aroundMasks).flatMap(hunkLines)], meetsSecret);
}
