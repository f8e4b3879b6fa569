// The rows of the exclusion tree. They know nothing of marks, so a toggle does not build them again.
import { type Exclusion, SOURCE_TYPES } from '../../../decisions/decisions.ts';
import { keyOf } from '../../../decisions/edits.ts';
import { type Folder, foldersUnder, isFolder, pathOf, type TreeNode } from '../../../file-index/tree.ts';
import { SOURCE_TYPE_RECORDS } from '../../../inventory/source-types.ts';
import type { ScannedTree } from '../../../survey/files/scan.ts';
import { largestFirst } from './tokens.ts';

export type TreeRow =
  | { kind: 'heading'; title: string; isSized?: boolean }
  | { kind: 'node'; node: TreeNode; depth: number; showsPath: boolean }
  | ItemRow;

/** Something other than a file or folder of the tree. */
export interface ItemRow {
  kind: 'item';
  exclusion: Exclusion;
  label: string;
  note?: string;
  /** Other words that the filter finds it by. */
  aliases?: string[];
  /** A component's folder. */
  node?: TreeNode;
}

export function idOf(row: TreeRow | undefined): string | undefined {
  if (row?.kind === 'node') return pathOf(row.node);
  return row?.kind === 'item' ? `\0${keyOf(row.exclusion)}` : undefined;
}

export const isHeading = ({ kind }: TreeRow): boolean => kind === 'heading';

const MOST_MATCHES = 1000;

/** Whole names first, then names that start with the text, then the rest; among equals, the shallowest. */
export function findMatches(trees: readonly ScannedTree[], filter: string): TreeNode[] {
  const wanted = filter
    .trim()
    .toLowerCase()
    .replaceAll('\\', '/')
    .replace(/^\.\/|\/$/g, '');
  const [above, name] = [wanted.slice(0, wanted.lastIndexOf('/') + 1), wanted.slice(wanted.lastIndexOf('/') + 1)];
  const pattern = new RegExp(
    (above ? '^' : '') + name.replace(/[^\p{L}\d]/gu, (sign) => `\\u{${sign.codePointAt(0)?.toString(16)}}`),
    'iu',
  );
  const ranks: TreeNode[][] = [[], [], []];
  const consider = (node: TreeNode): void => {
    const at = node.name.search(pattern);
    const rank = at === -1 ? undefined : ranks[at > 0 ? 2 : node.name.length > name.length ? 1 : 0];
    if (rank && rank.length < MOST_MATCHES) rank.push(node);
  };
  for (const folder of trees.flatMap(({ root }) => foldersUnder(root))) {
    if (above && !folder.path.toLowerCase().endsWith(above)) continue;
    folder.folders.forEach(consider);
    folder.files.forEach(consider);
  }
  return ranks.flat().slice(0, MOST_MATCHES);
}

function entriesOf({ folders, files }: Folder): TreeNode[] {
  return [...folders, ...files];
}

/** The nodes, with the entries of every open folder beneath it. Without `matches`, the top of each tree. */
export function pathRows(
  trees: readonly ScannedTree[],
  unfolded: ReadonlySet<string>,
  matches: TreeNode[] | undefined,
  isByTokens = false,
): TreeRow[] {
  const ordered = (nodes: TreeNode[]): TreeNode[] => (isByTokens ? largestFirst(nodes) : nodes);
  const rows: TreeRow[] = [];
  const list = (node: TreeNode, depth: number): void => {
    rows.push({ kind: 'node', node, depth, showsPath: depth === 0 && (matches !== undefined || node.name === '') });
    if (isFolder(node) && unfolded.has(pathOf(node)))
      for (const entry of ordered(entriesOf(node))) list(entry, depth + 1);
  };
  for (const node of ordered(matches ?? trees.flatMap(({ root }) => (root.path === '' ? entriesOf(root) : [root]))))
    list(node, 0);
  return rows;
}

export const TYPE_ROWS: ItemRow[] = SOURCE_TYPES.map((item) => ({
  kind: 'item',
  exclusion: { kind: 'type', item, reason: '' },
  label: SOURCE_TYPE_RECORDS[item].label,
  note: item,
  aliases: [item],
}));

export function withHeading(title: string, rows: TreeRow[]): TreeRow[] {
  const [first] = rows;
  return first ? [{ kind: 'heading', title, isSized: 'node' in first }, ...rows] : [];
}
