import expandBraces from 'braces';
import { composed, compositions } from '../text/accents.ts';
import { unique } from '../text/lists.ts';
import { nameOf, parentOf } from '../text/paths.ts';
import { PatternList } from './patterns.ts';
import { type Folder, isFolder, type TreeNode } from './tree.ts';

/** A user's glob in gitignore syntax, which is also the syntax of Claude Code's deny rules. */
export function gitignoreForms(glob: string): string[] {
  const forms = glob.includes('{')
    ? expandBraces(glob, { expand: true, keepEscaping: true, keepQuotes: true })
    : [glob];
  // `private/**` means the folder itself, so that not even the names in it are read.
  return forms
    .flatMap(compositions)
    .map((form) => form.replace(/^(.*[^*])\/\*\*$/, (_, folder) => `${folder.includes('/') ? '' : '/'}${folder}/`));
}

const listOf = (globs: readonly string[]): PatternList<string> =>
  new PatternList(
    globs.flatMap((glob) => unique(gitignoreForms(glob).map(composed)).map((text) => ({ text, value: glob }))),
  );
const unrooted = (folder: string): string => composed(folder[0] === '/' ? folder.slice(1) : folder);
const isTop = (path: string): boolean => path === '' || path === './' || path === '/';

/** The paths that are off-limits: literal ones, and whatever a glob matches, however an accent is composed. */
export class Boundary {
  private readonly literals: Set<string>;
  private readonly literalNames: Set<string>;
  private readonly globs: PatternList<string> | undefined;
  private readonly folderVerdicts = new Map<string, boolean>();
  readonly isEmpty: boolean;

  constructor(paths: readonly string[] = [], globs: readonly string[] = []) {
    this.literals = new Set(paths.map((path) => composed(path).replace(/\/$/, '')));
    this.literalNames = new Set(paths.map(composed).map(nameOf));
    this.globs = globs.length > 0 ? listOf(globs) : undefined;
    this.isEmpty = paths.length + globs.length === 0;
  }

  /** Whether this entry itself is off-limits, whatever holds for the folders above it. */
  marks(folderPath: string, spelled: string, isFolder: boolean): boolean {
    if (this.isEmpty) return false;
    const name = composed(spelled);
    if (this.literalNames.has(name) && this.literals.has(composed(folderPath) + name)) return true;
    return this.globs?.match(unrooted(folderPath), name, isFolder) !== undefined;
  }

  /** Whether a path that has lost its start may be, or be inside, one of the literal paths. */
  mayHide(end: string): boolean {
    const parts = composed(end).split('/');
    const starts = parts.flatMap((part, at) =>
      this.literalNames.has(part) ? `/${parts.slice(0, at + 1).join('/')}` : [],
    );
    return starts.some((start) => [...this.literals].some((path) => path.endsWith(start)));
  }

  /** Whether the path, or a folder above it, is off-limits. */
  hides(path: string): boolean {
    if (this.isEmpty || isTop(path)) return false;
    const parent = parentOf(path);
    let isParentHidden = this.folderVerdicts.get(parent);
    if (isParentHidden === undefined) {
      isParentHidden = this.hides(parent);
      this.folderVerdicts.set(parent, isParentHidden);
    }
    return isParentHidden || this.marks(parent, nameOf(path), path.endsWith('/'));
  }
}

export interface GlobMatch {
  /** The outermost files and folders that it matches. */
  nodes: TreeNode[];
  /** Also true when it matches only files that were left out of the tree. */
  isFound: boolean;
}

/** What each glob matches, from one pass over the tree for them all. */
export function globMatches(
  root: Folder,
  withheld: readonly string[],
  globs: readonly string[],
): Map<string, GlobMatch> {
  const list = listOf(globs);
  const matches = new Map(globs.map((glob): [string, GlobMatch] => [glob, { nodes: [], isFound: false }]));
  const note = (glob: string, ...nodes: TreeNode[]): void => {
    const match = matches.get(glob);
    if (match) match.isFound = true;
    match?.nodes.push(...nodes);
  };
  const marking = (path: string): string[] =>
    list.matchAll(unrooted(parentOf(path)), composed(nameOf(path)), path.endsWith('/'));
  const hiding = (path: string): string[] => (isTop(path) ? [] : [...marking(path), ...hiding(parentOf(path))]);
  const visit = (node: TreeNode, own: string[], above: string[]): void => {
    for (const glob of own) if (!above.includes(glob)) note(glob, node);
    if (!isFolder(node)) return;
    const [path, outer] = [unrooted(node.path), [...above, ...own]];
    for (const file of node.files) visit(file, list.matchAll(path, composed(file.name), false), outer);
    const folders = node.folders.map((folder) => [folder, list.matchAll(path, composed(folder.name), true)] as const);
    for (const [folder, marks] of folders) visit(folder, marks, outer);
  };
  visit(root, hiding(root.path), []);
  for (const glob of withheld.flatMap(marking)) note(glob);
  return matches;
}
