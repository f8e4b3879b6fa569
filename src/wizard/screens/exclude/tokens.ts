import { type Folder, isFolder, isOwn, type TreeNode } from '../../../file-index/tree.ts';
import { isProse } from '../../../survey/files/detectors/docs.ts';
import { sum } from '../../../text/lists.ts';
import { tokensIn } from '../../../text/tokens.ts';

const folderBytes = new WeakMap<Folder, number>();

function bytesOf(node: TreeNode): number {
  if (!isFolder(node))
    return isOwn(node.zone) && (node.language || node.suite || isProse(node)) ? Math.max(node.bytes, 0) : 0;
  const bytes = folderBytes.get(node) ?? sum(node.folders, bytesOf) + sum(node.files, bytesOf);
  folderBytes.set(node, bytes);
  return bytes;
}

/** Of the project's own code, tests and prose. */
export function tokensOf(node: TreeNode): number {
  return tokensIn(bytesOf(node));
}

export function largestFirst(nodes: readonly TreeNode[]): TreeNode[] {
  return nodes.toSorted((a, b) => bytesOf(b) - bytesOf(a));
}
