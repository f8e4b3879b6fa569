import { join } from 'node:path';
import { linkedGitFolder, readRuleFile, sharedGitFolder } from '../../file-index/repository.ts';
import { attempt, type Files } from '../../system/files.ts';

const LARGEST_INDEX = 2 ** 28;
const HEADER_BYTES = 12;
const STAT_BYTES = 40;
const HAS_MORE_FLAGS = 0x4000;

/** See gitformat-index(5). Throws when the index is cut short. */
function pathsIn(index: Buffer, hashBytes: number): string[] {
  const isCompressed = index.readUInt32BE(4) === 4;
  const paths: string[] = [];
  let path: Buffer = Buffer.alloc(0);
  for (let left = index.readUInt32BE(8), start = HEADER_BYTES; left > 0; left--) {
    let at = start + STAT_BYTES + hashBytes;
    at += index.readUInt16BE(at) & HAS_MORE_FLAGS ? 4 : 2;
    // A compressed path starts with the number of bytes to drop from the end of the one before.
    let dropped = isCompressed ? -1 : path.length;
    for (let goesOn = isCompressed; goesOn; goesOn = index.readUInt8(at++) > 127)
      dropped = (dropped + 1) * 128 + (index.readUInt8(at) & 127);
    const end = index.indexOf(0, at);
    if (end === -1) throw new Error('the index ends inside a path');
    path = Buffer.concat([path.subarray(0, path.length - dropped), index.subarray(at, end)]);
    paths.push(path.toString());
    start = isCompressed ? end + 1 : start + ((end - start + 8) & ~7);
  }
  return paths;
}

/** What `git ls-files` prints. The catalog is read on every start of the wizard, and so runs no program. */
export function trackedPaths(files: Files, workTree: string): Set<string> {
  const folder = linkedGitFolder(files, workTree) ?? join(workTree, '.git');
  const config = join(sharedGitFolder(files, workTree), 'config');
  const hashBytes = /objectformat *= *sha256/i.test(readRuleFile(files, config)) ? 32 : 20;
  const read = (name: string): string[] => {
    const index = files.readWhole(join(folder, name), LARGEST_INDEX);
    return index ? pathsIn(index, hashBytes) : [];
  };
  const indexes = (attempt(() => files.list(folder)) ?? []).filter(({ name }) =>
    /^(index|sharedindex\.\w+)$/.test(name),
  );
  return new Set(indexes.flatMap(({ name }) => attempt(() => read(name)) ?? []));
}
