import { Boundary, type GlobMatch, globMatches } from '../../file-index/boundary.ts';
import { findNode, findSpellings, isFolder, pathOf, type TreeNode } from '../../file-index/tree.ts';
import type { ScannedTree } from '../../survey/files/scan.ts';
import type { Scope } from '../../survey/survey.ts';
import { cached } from '../../text/cached.ts';
import { unique } from '../../text/lists.ts';
import { outermost, parentOf } from '../../text/paths.ts';

const knownMatches = new WeakMap<ScannedTree, Map<string, GlobMatch>>();

/** Globs have to try every name, so their answers are kept for the next key press. */
function matchesIn(tree: ScannedTree, globs: readonly string[]): GlobMatch[] {
  const known = cached(knownMatches, tree, () => new Map());
  const unasked = globs.filter((glob) => !known.has(glob));
  if (unasked.length > 0)
    for (const [glob, match] of globMatches(tree.root, tree.withheld, unasked)) known.set(glob, match);
  return globs.flatMap((glob) => known.get(glob) ?? []);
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
    return this.trees.some((tree) => matchesIn(tree, [glob])[0]?.isFound);
  }

  private outermostNodes(tree: ScannedTree, scope: Scope): TreeNode[] {
    const matched = matchesIn(tree, scope.globs).flatMap(({ nodes }) => nodes);
    if (this.boundary.hides(tree.root.path)) return [tree.root];
    const literals = scope.paths.flatMap((path) => findSpellings(tree.root, path));
    const nodes = unique([...literals, ...matched]);
    return nodes.filter(
      (node) => node !== tree.root && !this.boundary.hides((isFolder(node) ? node.parent : node.folder)?.path ?? ''),
    );
  }
}
