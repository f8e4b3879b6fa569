// What holds only in one checkout stays out of git, so that a committed workspace is the same in every clone.
import { join } from 'node:path';
import * as z from 'zod/mini';
import { attempt, type Files } from '../system/files.ts';
import { SETTINGS } from './seal.ts';

export const LOCAL_STATE = '.discover-local.json';
export const GITIGNORE = '.gitignore';
const IGNORED = [`/${SETTINGS}`, `/${LOCAL_STATE}`];
const LARGEST = 2 ** 26;

const digests = z.array(z.string());
export const keptMatches = z.object({ matched: digests, lost: digests, renamed: digests });
const localState = z.object({
  /** The absolute path of the checkout. */
  target: z.string(),
  /** The checksum of the deny rules, which hold absolute paths. */
  seal: z.string(),
  matches: z.optional(keptMatches),
});

export type LocalState = z.infer<typeof localState>;

export function readLocalState(files: Files, folder: string): LocalState | undefined {
  return attempt(() => localState.parse(JSON.parse(String(files.readWhole(join(folder, LOCAL_STATE), LARGEST)))));
}

function gitignoreIn(files: Files, folder: string): string {
  return files.readWhole(join(folder, GITIGNORE), LARGEST)?.toString('latin1') ?? '';
}

/** Whether the folder's `.gitignore` holds our lines and no others. */
export function hasOurGitignore(files: Files, folder: string): boolean {
  return attempt(() => gitignoreIn(files, folder).trim().split(/\r?\n/).join()) === IGNORED.join();
}

/** The folder's `.gitignore` with our lines added, unless it has them. */
export function gitignoreWithOurs(files: Files, folder: string): { path: string; content: Buffer }[] {
  const text = gitignoreIn(files, folder);
  const missing = IGNORED.filter((line) => !text.split(/\r?\n/).includes(line));
  if (missing.length === 0 || files.linkTarget(join(folder, GITIGNORE))) return [];
  const content = `${text.replace(/[^\n]$/, '$&\n')}${missing.join('\n')}\n`;
  return [{ path: join(folder, GITIGNORE), content: Buffer.from(content, 'latin1') }];
}
