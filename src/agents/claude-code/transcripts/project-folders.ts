import { basename, dirname, isAbsolute, join, relative, resolve } from 'node:path';
import { findWorkTree, readRuleFile, sharedGitFolder } from '../../../file-index/repository.ts';
import { attempt, type Files } from '../../../system/files.ts';
import { unique } from '../../../text/lists.ts';

const WINDOWS_PATH = /^([A-Za-z]:[\\/]|\\\\)/;
/** Claude Code cuts a longer folder name here, and adds a hash that differs by runtime. */
const LONGEST_FOLDER_NAME = 200;

/** One spelling for each folder, ending in a slash. */
function comparable(path: string): string {
  const plain = WINDOWS_PATH.test(path) ? path.replaceAll('\\', '/').toLowerCase() : path;
  return `${plain.normalize('NFC')}/`.replace(/\/+/g, '/');
}

function folderNameOf(path: string): string {
  return path
    .replace(/[^A-Za-z0-9]/g, '-')
    .slice(0, LONGEST_FOLDER_NAME)
    .toLowerCase();
}

/** The same place as `folder` in each work tree of its repository. */
function inEveryWorkTree(files: Files, folder: string): string[] {
  const top = findWorkTree(files, folder);
  if (!top) return [];
  const shared = sharedGitFolder(files, top);
  const tops = basename(shared) === '.git' ? [dirname(shared)] : [];
  for (const { name } of attempt(() => files.list(join(shared, 'worktrees'))) ?? []) {
    const entry = join(shared, 'worktrees', name);
    const dotGit = readRuleFile(files, join(entry, 'gitdir')).trim();
    if (basename(dotGit) === '.git') tops.push(dirname(resolve(entry, dotGit)));
  }
  return tops.map((other) => join(other, relative(top, folder)));
}

/** The folders in which work counts as work on a project: its own, those of its worktrees, and all below them. */
export class ProjectFolders {
  private readonly files: Files;
  private readonly roots: string[];
  private readonly names: string[];

  constructor(files: Files, project: string) {
    this.files = files;
    const real = files.realPath(project);
    const folders = real ? [project, real, ...inEveryWorkTree(files, real)] : [project];
    const spellings = unique(folders.flatMap((folder) => [folder, files.realPath(folder) ?? folder]));
    this.roots = spellings.map(comparable);
    this.names = spellings.map((folder) => folderNameOf(folder.normalize('NFC')));
  }

  holds(cwd: string): boolean {
    const isBelowRoot = (path: string | undefined): boolean =>
      path !== undefined && this.roots.some((root) => comparable(path).startsWith(root));
    // Resolving a network path would contact its host.
    const isLocal = isAbsolute(cwd) && !/^[\\/]{2}/.test(cwd);
    return isBelowRoot(cwd) || (isLocal && isBelowRoot(this.files.realPath(cwd)));
  }

  /** Whether Claude Code would give its folder of transcripts this name. Other projects can share it. */
  mayBeNamed(name: string): boolean {
    return this.names.includes(folderNameOf(name));
  }
}
