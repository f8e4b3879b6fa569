import { Boundary } from '../../file-index/boundary.ts';
import { findNode, isFolder, pathOf, type TreeNode } from '../../file-index/tree.ts';
import type { ScannedTree } from '../../survey/files/scan.ts';
import type { Scope } from '../../survey/survey.ts';
import { uniqueBy } from '../../text/lists.ts';
import { outermost, parentOf } from '../../text/paths.ts';

const globMatches = new WeakMap<ScannedTree, Map<string, TreeNode[]>>();

/** A glob has to try every name, so its answer is kept for the next key press. */
function nodesMatching(tree: ScannedTree, glob: string): TreeNode[] {
  const known = globMatches.get(tree) ?? new Map<string, TreeNode[]>();
  const nodes = known.get(glob) ?? new Boundary([], [glob]).markedIn(tree.root);
  globMatches.set(tree, known.set(glob, nodes));
  return nodes;
}

/** Where the exclusions fall in the trees that were walked. */
export class OffLimits {
  readonly boundary: Boundary;
  /** The outermost files and folders that are off-limits and exist. */
  readonly paths: string[];
  private readonly nodes: Map<ScannedTree, TreeNode[]>;

  constructor(
    private readonly trees: readonly ScannedTree[],
    scope: Scope,
  ) {
    this.boundary = new Boundary(scope.paths, scope.globs);
    this.nodes = new Map(trees.map((tree) => [tree, this.outermostNodes(tree, scope)]));
    const withheld = trees.flatMap((tree) => tree.withheld).filter((path) => this.boundary.hides(path));
    this.paths = outermost([...[...this.nodes.values()].flat().map(pathOf), ...withheld]);
  }

  nodesIn(tree: ScannedTree): TreeNode[] {
    return this.nodes.get(tree) ?? [];
  }

  /** Whether a folder above the path is off-limits, so that the path must not even be named. */
  isBeneath(path: string): boolean {
    return this.boundary.hides(parentOf(path));
  }

  /** Whether the walk came upon the path, off-limits or not. */
  wasSeen(path: string): boolean {
    return this.trees.some(({ root }) => findNode(root, path));
  }

  matchesAnything(glob: string): boolean {
    const alone = new Boundary([], [glob]);
    return this.trees.some(
      (tree) => nodesMatching(tree, glob).length > 0 || tree.withheld.some((path) => alone.hides(path)),
    );
  }

  private outermostNodes(tree: ScannedTree, scope: Scope): TreeNode[] {
    if (this.boundary.hides(tree.root.path)) return [tree.root];
    const literals = scope.paths.flatMap((path) => findNode(tree.root, path) ?? []);
    const nodes = uniqueBy([...literals, ...scope.globs.flatMap((glob) => nodesMatching(tree, glob))], (node) => node);
    return nodes.filter(
      (node) => node !== tree.root && !this.boundary.hides((isFolder(node) ? node.parent : node.folder)?.path ?? ''),
    );
  }
}
