import expandBraces from 'braces';
import { isAbsolutePath, nameOf, parentOf } from '../text/paths.ts';
import { PatternList } from './patterns.ts';
import type { Folder, TreeNode } from './tree.ts';

/** A user's glob in gitignore syntax, which is also the syntax of Claude Code's deny rules. */
export function gitignoreForms(glob: string): string[] {
  const forms = glob.includes('{')
    ? expandBraces(glob, { expand: true, keepEscaping: true, keepQuotes: true })
    : [glob];
  // `private/**` means the folder itself, so that not even the names in it are read.
  return forms.map((form) =>
    form.replace(/^(.*[^*])\/\*\*$/, (_, folder) => `${folder.includes('/') ? '' : '/'}${folder}/`),
  );
}

/** The paths that are off-limits: literal ones, and whatever a glob matches. */
export class Boundary {
  private readonly literals: Set<string>;
  private readonly literalNames: Set<string>;
  private readonly globs: PatternList<true> | undefined;
  private readonly folderVerdicts = new Map<string, boolean>();
  readonly isEmpty: boolean;

  constructor(paths: readonly string[] = [], globs: readonly string[] = []) {
    this.literals = new Set(paths.map((path) => path.replace(/\/$/, '')));
    this.literalNames = new Set(paths.map(nameOf));
    const patterns = globs.flatMap(gitignoreForms).map((text) => ({ text, value: true as const }));
    this.globs = patterns.length > 0 ? new PatternList(patterns) : undefined;
    this.isEmpty = paths.length + globs.length === 0;
  }

  /** Whether this entry itself is off-limits, whatever holds for the folders above it. */
  marks(folderPath: string, name: string, isFolder: boolean): boolean {
    if (this.isEmpty) return false;
    if (this.literalNames.has(name) && this.literals.has(folderPath + name)) return true;
    if (!this.globs) return false;
    return (
      this.globs.match(isAbsolutePath(folderPath) ? folderPath.replace(/^\//, '') : folderPath, name, isFolder) ?? false
    );
  }

  /** Whether the path, or a folder above it, is off-limits. */
  hides(path: string): boolean {
    if (this.isEmpty || path === '' || path === './' || path === '/') return false;
    const parent = parentOf(path);
    let isParentHidden = this.folderVerdicts.get(parent);
    if (isParentHidden === undefined) {
      isParentHidden = this.hides(parent);
      this.folderVerdicts.set(parent, isParentHidden);
    }
    return isParentHidden || this.marks(parent, nameOf(path), path.endsWith('/'));
  }

  /** The outermost files and folders of a tree that are off-limits. */
  markedIn(root: Folder): TreeNode[] {
    if (this.hides(root.path)) return [root];
    const marked: TreeNode[] = [];
    const open = [root];
    for (const folder of open) {
      for (const file of folder.files) if (this.marks(folder.path, file.name, false)) marked.push(file);
      for (const child of folder.folders) (this.marks(folder.path, child.name, true) ? marked : open).push(child);
    }
    return marked;
  }
}
