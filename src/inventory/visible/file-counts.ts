import {
  type Folder,
  foldersUnder,
  type IndexedFile,
  isFolder,
  isOwn,
  type OwnZone,
  pathOf,
  type Suite,
  type TreeNode,
} from '../../file-index/tree.ts';
import { isProse } from '../../survey/files/detectors/docs.ts';
import { packageFolderOf } from '../../survey/files/findings.ts';
import type { ScannedTree } from '../../survey/files/scan.ts';
import { cached } from '../../text/cached.ts';

/** Files that the inventory never tells apart. */
interface Cell {
  /** Undefined for the prose of a documentation folder. */
  language: string | undefined;
  zone: OwnZone;
  suite: Suite | undefined;
  /** The nearest folder with a manifest. */
  component: string;
  /** The top-level or component folder. */
  location: string;
  /** What to hand to an agent: a folder within the component, a test or documentation folder, or one file. */
  area: string;
}

export interface FileCount extends Cell {
  files: number;
  bytes: number;
}

type Amounts = Map<Cell, { files: number; bytes: number }>;

/** What the folders of one area share. */
interface Area extends Pick<Cell, 'component' | 'location' | 'area'> {
  docsFolder: string | undefined;
  cells: Cell[];
}

// Up to this many loose files beside a component's folders are named one by one.
const MOST_LOOSE_FILES = 12;

/** Counts a tree once. An exclusion is then subtracted, at the cost of counting only what it hides. */
class Counter {
  private readonly components: Set<string>;
  private readonly docsFolders: Set<string>;
  private readonly places = new Map<Folder, Area>();
  private readonly namesLooseFiles = new Map<Folder, boolean>();
  private readonly amounts = new Map<TreeNode, Amounts>();

  constructor(private readonly tree: ScannedTree) {
    const { manifests, docs } = tree.findings;
    this.components = new Set(manifests.filter(({ zone }) => zone === 'shipped').map(packageFolderOf));
    this.docsFolders = new Set(docs.map(({ path }) => path).filter((path) => path.endsWith('/')));
  }

  without(hidden: readonly TreeNode[]): FileCount[] {
    const fileCounts = new Map(
      [...this.amountsIn(this.tree.root)].map(([cell, amount]) => [cell, { ...cell, ...amount }]),
    );
    for (const node of hidden) {
      for (const [cell, { files, bytes }] of this.amountsIn(node)) {
        const tally = fileCounts.get(cell);
        if (tally) Object.assign(tally, { files: tally.files - files, bytes: tally.bytes - bytes });
      }
    }
    return [...fileCounts.values()].filter(({ files }) => files > 0);
  }

  private amountsIn(node: TreeNode): Amounts {
    const known = this.amounts.get(node);
    if (known) return known;
    const amounts: Amounts = new Map();
    const count = (files: readonly IndexedFile[], place: Area): void => {
      // Neighbours mostly share a cell, which saves a look-up for each.
      let lastCell: Cell | undefined;
      let amount = { files: 0, bytes: 0 };
      for (const file of files) {
        const cell = this.cellOf(file, place);
        if (!cell) continue;
        if (cell !== lastCell) {
          amount = amounts.get(cell) ?? { files: 0, bytes: 0 };
          amounts.set(cell, amount);
          lastCell = cell;
        }
        amount.files++;
        if (file.bytes > 0) amount.bytes += file.bytes;
      }
    };
    if (!isFolder(node)) count([node], this.placeOf(node.folder));
    else {
      for (const folder of foldersUnder(node)) count(folder.files, this.placeOf(folder));
      this.amounts.set(node, amounts);
    }
    return amounts;
  }

  private placeOf(folder: Folder): Area {
    return cached(this.places, folder, () => this.newPlace(folder));
  }

  private newPlace(folder: Folder): Area {
    const { path, parent } = folder;
    const above = parent && this.placeOf(parent);
    const docsFolder = above?.docsFolder ?? (this.docsFolders.has(path) ? path : undefined);
    if (!above || this.components.has(path))
      return { component: path, location: path, area: path, docsFolder, cells: [] };
    // Where `src/` holds `main/` beside `test/`, the source is `src/main/`.
    const splitsSources = parent.name === 'src' && folder.name === 'main';
    const startsArea = parent.path === above.component || folder.ownZone !== parent.ownZone || splitsSources;
    if (!startsArea && docsFolder === above.docsFolder) return above;
    const location = parent.parent ? above.location : path;
    return { component: above.component, location, area: startsArea ? path : above.area, docsFolder, cells: [] };
  }

  private cellOf(file: IndexedFile, place: Area): Cell | undefined {
    const { language, zone, suite, folder } = file;
    if (!isOwn(zone)) return undefined;
    if (language === undefined && !suite && !(place.docsFolder && isProse(file))) return undefined;
    const isCode = language !== undefined || suite !== undefined;
    const isImported = zone === 'shipped' && folder.ownZone !== 'shipped';
    const isNamed = isCode && (isImported || (folder.path === place.component && this.isFewLoose(folder)));
    const area = isNamed ? pathOf(file) : isCode ? place.area : (place.docsFolder ?? place.area);
    for (const cell of place.cells) {
      if (cell.language === language && cell.zone === zone && cell.suite === suite && cell.area === area) return cell;
    }
    const cell = { language, zone, suite, component: place.component, location: place.location, area };
    place.cells.push(cell);
    return cell;
  }

  private isFewLoose(folder: Folder): boolean {
    return cached(this.namesLooseFiles, folder, () => {
      const shipped = folder.files.filter(({ language, zone }) => language && zone === 'shipped').length;
      const isWholePackage = folder.path !== '' && folder.folders.length === 0;
      return shipped <= MOST_LOOSE_FILES && folder.files.length <= 20 * MOST_LOOSE_FILES && !isWholePackage;
    });
  }
}

const counters = new WeakMap<ScannedTree, Counter>();

/** The project's own code and prose in a tree, without the outermost nodes in `hidden`. */
export function fileCountsOf(tree: ScannedTree, hidden: readonly TreeNode[]): FileCount[] {
  return cached(counters, tree, () => new Counter(tree)).without(hidden);
}
