import { dirname } from 'node:path';
import { CLOSING_FILES } from '../agents/agents.ts';
import type { ClosingRule } from '../agents/closing-rules.ts';
import { isCatchAll } from '../file-index/git-rules.ts';
import { Guard, isInside } from '../file-index/guard.ts';
import { PatternList } from '../file-index/patterns.ts';
import { findWorkTree } from '../file-index/repository.ts';
import { type Folder, foldersUnder, isFolder, isOwn, pathOf, type TreeNode } from '../file-index/tree.ts';
import type { PathTest } from '../file-index/without-off-limits.ts';
import { isBuildOutput } from '../file-index/zones.ts';
import { causeOf } from '../system/errors.ts';
import type { System } from '../system/system.ts';
import { forwardSlashes } from '../target/target.ts';
import { decodeOrRefuse } from '../text/decode.ts';
import { groupBy } from '../text/lists.ts';
import type { ScannedTree } from './files/scan.ts';

const LARGEST_FILE = 2 ** 20;
const WILDCARD = /[*?[\\]/;

/** A rule by which the project itself keeps some agent from something that exists. */
export interface DeclaredLimit {
  /** From the target. */
  file: string;
  written: string;
  /** The outermost files and folders that it closes. */
  paths: string[];
  /** Set when this glob closes just the same, and so will cover new files too. */
  glob?: string;
}

export interface DeclaredLimits {
  limits: DeclaredLimit[];
  unread: { file: string; reason: string }[];
}

/** A folder that rules start from. For one above the target, `lead` is the way down and `up` the way back. */
interface Base {
  folder: Folder;
  lead: string;
  up: string;
}

/** Most such files list these to save tokens, and nobody means them as a secret. */
function isClutter(node: TreeNode): boolean {
  if (!isFolder(node)) return node.zone === 'generated' || /\.(lock|log|pyc)$|-lock\.\w+$|^\.DS_Store$/.test(node.name);
  if (node.setAside === 'ignored') return isBuildOutput(node.name) || /cache|^coverage$/.test(node.name);
  return node.setAside !== undefined && node.setAside !== 'vendored' && node.setAside !== 'submodule';
}

/** The paths that the rules close, each with its rule's index. A folder that is partly reopened gives its parts. */
function closedBy(
  rules: ClosingRule[],
  { folder: top, lead }: Base,
  exists: (path: string) => boolean,
): [number, string][] {
  // `private/**` means the folder.
  const texts = rules.map(({ text }) => text.replace(/^\/?(.*[^*])\/\*\*(\/\*)?$/, '/$1/'));
  const list = new PatternList(texts.map((text, value) => ({ text, value })));
  const reopens = rules.some(({ value }) => !value);
  const found: [number, string][] = [];
  /** Whether nothing in it is reopened. */
  const visit = (node: TreeNode, parent: Folder, inherited: number): boolean => {
    const own = list.match(lead + parent.path.slice(top.path.length), node.name, isFolder(node)) ?? -1;
    // Reopening a folder only lets its entries be judged.
    const index = Math.max(own, inherited);
    const isClosed = rules[index]?.value === true;
    if (isClutter(node)) return isClosed;
    const start = found.length;
    const isWhole = !isFolder(node) || (isClosed && !reopens) || enter(node, isClosed ? index : -1);
    if (isClosed && isWhole) found.splice(start, found.length, [index, pathOf(node)]);
    return isClosed && isWhole;
  };
  const enter = (folder: Folder, inherited: number): boolean => {
    if (!folder.wasEntered) return enterByName(folder);
    return [...folder.folders, ...folder.files].map((node) => visit(node, folder, inherited)).every(Boolean);
  };
  /** What git ignores was not walked, so only rules that spell out a path in it can be followed. */
  const enterByName = (folder: Folder): boolean => {
    const prefix = lead + folder.path.slice(top.path.length);
    const inside = texts.flatMap((text, index) => {
      const path = text.replace(/^\//, '');
      return path.startsWith(prefix) && path !== prefix ? { index, path: folder.path + path.slice(prefix.length) } : [];
    });
    if (inside.some(({ index }) => !rules[index]?.value)) return false;
    for (const { index, path } of inside) if (!WILDCARD.test(path) && exists(path)) found.push([index, path]);
    return true;
  };
  enter(top, -1);
  return found;
}

function basesOf({ files }: System, { root, location }: ScannedTree, project: string): Base[] {
  const names = new Set(CLOSING_FILES.map(({ path }) => path.replace(/\/.*/, '')));
  const holdsRules = (folder: Folder): boolean =>
    folder === root ||
    (isOwn(folder.zone) && [folder.files, folder.folders].some((all) => all.some(({ name }) => names.has(name))));
  const bases = foldersUnder(root)
    .filter(holdsRules)
    .map((folder) => ({ folder, lead: '', up: '' }));
  const top = findWorkTree(files, location) ?? (isInside(location, project) ? project : location);
  for (let above = location, up = '../'; !isInside(top, above); up += '../') {
    above = dirname(above);
    bases.push({ folder: root, lead: location.slice(above.replace(/\/?$/, '/').length), up });
  }
  return bases;
}

/** What the project's own ignore files and deny rules close in the target. */
export function readDeclaredLimits(
  system: System,
  tree: ScannedTree,
  project: string,
  isOffLimits: PathTest | undefined,
): DeclaredLimits {
  const { files } = system;
  const { location } = tree;
  const guard = new Guard(files, location.replace(/(?<=.)\/$/, ''), isOffLimits);
  const home = `${forwardSlashes(system.home)}/`;
  const exists = (path: string): boolean => !path.includes('../') && files.stat(location + path) !== undefined;
  const result: DeclaredLimits = { limits: [], unread: [] };
  for (const from of basesOf(system, tree, project)) {
    const base = location.slice(0, location.length - from.lead.length) + from.folder.path;
    for (const { path, syntax } of CLOSING_FILES) {
      const file = from.up + from.folder.path + path;
      if (!files.stat(base + path)?.isFile() || guard.hides(base + path)) continue;
      try {
        const text = decodeOrRefuse(guard.whole(base + path, LARGEST_FILE) ?? Buffer.of());
        const rules = text.trim() === '' ? [] : syntax(text.replace(/\r\n?/g, '\n'), { base, home });
        if (rules.length === 0) continue;
        const lastReopening = rules.findLastIndex(({ value }) => !value);
        for (const [index, matches] of groupBy(closedBy(rules, from, exists), ([index]) => index)) {
          const rule = rules[index];
          if (!rule) continue;
          const isPlainGlob =
            /[*?]/.test(rule.text.replace(/\/\*\*$/, '')) && !/[{\\]/.test(rule.text) && !isCatchAll(rule);
          const glob = isPlainGlob && file === path && index > lastReopening ? rule.text : undefined;
          result.limits.push({ file, written: rule.written, paths: matches.map(([, path]) => path).sort(), glob });
        }
      } catch (error) {
        result.unread.push({ file, reason: causeOf(error) });
      }
    }
  }
  return result;
}
