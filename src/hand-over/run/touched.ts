import { createHash } from 'node:crypto';
import { ArgumentError } from '../../system/errors.ts';
import { attempt } from '../../system/files.ts';
import { runGit } from '../../system/git.ts';
import type { System } from '../../system/system.ts';
import { parentOf } from '../../text/paths.ts';

const LARGEST_COMPARED = 2 ** 28;

function isBlob(bytes: Buffer, id: string): boolean {
  const hash = createHash(id.length > 40 ? 'sha256' : 'sha1');
  return hash.update(`blob ${bytes.length}\0`).update(bytes).digest('hex') === id;
}

/**
 * Tells whether a file was touched since the branch left `ref`, or lay beside one that is deleted.
 * It compares the files itself, since `git diff` would run the repository's filters.
 */
export async function touchedSince(system: System, folder: string, ref: string): Promise<(path: string) => boolean> {
  const { files } = system;
  const git = async (...args: string[]): Promise<string[]> => {
    const { outcome, stdout, stderr } = await runGit(system, folder, args);
    if (outcome === 'ok') return stdout.split('\0').filter(Boolean);
    const cause =
      /^fatal: (.*)/m.exec(stderr)?.[1] ?? (outcome === 'failed' ? 'no commit in common' : `git ${outcome}`);
    throw new ArgumentError(
      (option) =>
        `Cannot tell what changed since "${ref}": ${cause}. Give ${option('since')} a branch, tag or commit of the target, and fetch its history if the clone is shallow.`,
    );
  };
  const [base = ''] = await git('merge-base', '--end-of-options', ref, 'HEAD');
  const [committed, tree, listed] = await Promise.all([
    git('diff-tree', '-r', '-z', '--name-only', '--relative', base.trim(), 'HEAD'),
    git('ls-tree', '-r', '-z', 'HEAD'),
    git('ls-files', '-z', '--cached', '--others', '--exclude-standard'),
  ]);
  const blobs = new Map(tree.map((line) => [line.slice(line.indexOf('\t') + 1), line.split(/\s/, 3)[2] ?? '']));
  const touched = new Set([...committed, ...listed.filter((path) => !blobs.has(path))]);
  const bereft = new Set(
    [...committed, ...blobs.keys()].filter((path) => !files.statLink(folder + path)).map(parentOf),
  );
  return (path) => {
    if (touched.has(path) || bereft.has(parentOf(path))) return true;
    const blob = blobs.get(path);
    if (!blob || files.linkTarget(folder + path)) return false;
    const bytes = attempt(() => files.readWhole(folder + path, LARGEST_COMPARED));
    if (!bytes || isBlob(bytes, blob)) return false;
    return !isBlob(Buffer.from(bytes.toString('latin1').replaceAll('\r\n', '\n'), 'latin1'), blob);
  };
}
