import { basename, dirname, join } from 'node:path';
import { Guard, isInside } from '../../file-index/guard.ts';
import { findWorkTree } from '../../file-index/repository.ts';
import type { System } from '../../system/system.ts';
import { groupBy } from '../../text/lists.ts';
import type { Catalog } from '../catalog/artifact.ts';
import { ArtifactFinder } from '../catalog/finder.ts';

/** The files that instructions are held against. Paths are absolute, and the tree is walked only when needed. */
export class ProjectFiles {
  readonly finder: ArtifactFinder;
  readonly root: string;
  /** The repository's root, where the project is a part of one. */
  readonly top: string;
  private byName: Map<string, string[]> | undefined;
  private readonly hidden = new Set<string>();

  constructor(
    private readonly system: System,
    { project, isOffLimits }: Catalog,
  ) {
    const noting = (path: string): boolean => {
      const isHidden = isOffLimits?.(path) === true;
      if (isHidden) this.hidden.add(path);
      return isHidden;
    };
    this.finder = new ArtifactFinder(new Guard(system.files, project, isOffLimits && noting));
    this.root = project;
    const workTree = findWorkTree(system.files, project);
    this.top = workTree && workTree !== system.home && isInside(project, workTree) ? workTree : project;
  }

  /** Whether the walk passed over an off-limits folder, which may be a package, in this one. */
  hidesFolderIn(folder: string): boolean {
    return [...this.hidden].some((it) => isInside(it, folder) && this.system.files.stat(it)?.isDirectory());
  }

  /** A folder and those above it, nearest first. */
  upward(folder: string): string[] {
    return folder === this.top || !isInside(folder, this.top) ? [folder] : [folder, ...this.upward(dirname(folder))];
  }

  /** Whether it is sure that nothing is there. What is off-limits, or in another repository, may be. */
  lacks(path: string): boolean {
    const { files } = this.system;
    if (!isInside(path, this.top) || this.finder.hides(path) || files.stat(path)) return false;
    const way = this.upward(path);
    const nearest = way.find((it) => files.stat(it) || files.linkTarget(it)) ?? this.top;
    const modules = this.finder.has(join(this.top, '.gitmodules'))
      ? this.finder.text(join(this.top, '.gitmodules')).content
      : '';
    const submodules = [...modules.matchAll(/^\s*path\s*=\s*(.+)/gm)].map(([, it = '']) => join(this.top, it.trim()));
    return this.finder.isFolder(nearest) && !submodules.some((it) => way.includes(it));
  }

  /** Every file and folder of that name. */
  named(name: string): string[] {
    if (!this.byName) {
      const paths = new Set(this.finder.findAll(this.root, ['**/*'], { staysInTree: true }));
      for (const path of paths) if (path !== this.root) paths.add(dirname(path));
      this.byName = groupBy(paths, (path) => basename(path));
    }
    return this.byName.get(name) ?? [];
  }
}
