import type { Boundary } from '../../file-index/boundary.ts';
import { type Folder, findNode, type IndexedFile, isFolder, pathOf, type TreeNode } from '../../file-index/tree.ts';

export type VisibleFile = Pick<
  IndexedFile,
  'name' | 'extension' | 'zone' | 'language' | 'suite' | 'isSecret' | 'bytes'
> & { path: string };
export type VisibleFolder = Pick<Folder, 'path' | 'zone'>;

function visibleFile(file: IndexedFile): VisibleFile {
  const { name, extension, zone, language, suite, isSecret, bytes } = file;
  return { path: pathOf(file), name, extension, zone, language, suite, isSecret, bytes };
}

/** The walked trees, less what is off-limits. It hands out no node, since a node leads to all the others. */
export class VisibleFiles {
  constructor(
    private readonly roots: readonly Folder[],
    private readonly boundary: Boundary,
  ) {}

  file(path: string): VisibleFile | undefined {
    const node = this.node(path);
    return node && !isFolder(node) ? visibleFile(node) : undefined;
  }

  /** Undefined when there is no such folder. */
  entriesOf(path: string): { files: VisibleFile[]; folders: VisibleFolder[] } | undefined {
    const node = this.node(path);
    if (!node || !isFolder(node)) return undefined;
    const folders = this.foldersIn(node).map(({ path, zone }) => ({ path, zone }));
    return { files: this.filesIn(node), folders };
  }

  /** Every file beneath a folder, shallow ones first. */
  *under(path: string): Generator<VisibleFile> {
    const node = this.node(path);
    const folders = node && isFolder(node) ? [node] : [];
    for (const folder of folders) {
      yield* this.filesIn(folder);
      for (const child of this.foldersIn(folder)) folders.push(child);
    }
  }

  holds(folder: string, isWanted: (file: VisibleFile) => boolean): boolean {
    for (const file of this.under(folder)) if (isWanted(file)) return true;
    return false;
  }

  private node(path: string): TreeNode | undefined {
    const nodes = this.roots.flatMap((root) => findNode(root, path) ?? []);
    // An added folder may lie inside one that the target's walk did not enter.
    const node = nodes.findLast((found) => !isFolder(found) || found.wasEntered);
    return node && !this.boundary.hides(pathOf(node)) ? node : undefined;
  }

  private filesIn({ path, files }: Folder): VisibleFile[] {
    return files.filter(({ name }) => !this.boundary.marks(path, name, false)).map(visibleFile);
  }

  private foldersIn({ path, folders }: Folder): Folder[] {
    return folders.filter(({ name }) => !this.boundary.marks(path, name, true));
  }
}
