import { basename, dirname, join, resolve } from 'node:path';
import type { FileView, FolderView } from '../knowledge/tree.ts';
import { attempt } from '../system/files.ts';
import { decodeText } from '../text/decode.ts';
import { Guard } from './guard.ts';
import { findWorkTree } from './repository.ts';
import { extensionOf, newFolder } from './tree.ts';
import type { WalkOptions } from './walk.ts';

/** The folders between a walked one and the top of its repository, where its lock file or workspace may lie. */
export class ParentFolders {
  private readonly guard: Guard;
  private readonly locations = new Map<FileView, string>();
  private listed: FolderView[] | undefined;

  constructor({ files, location, isOffLimits }: Pick<WalkOptions, 'files' | 'location' | 'isOffLimits'>) {
    this.guard = new Guard(files, resolve(location), isOffLimits);
  }

  /** Nearest first, with their files but no subfolders. Their paths are `../`, `../../` and so on. */
  folders(): FolderView[] {
    if (this.listed) return this.listed;
    const { files, project } = this.guard;
    const top = findWorkTree(files, project) ?? project;
    this.listed = [];
    for (let inner = project; inner !== top; inner = dirname(inner))
      this.listed.push(this.list(dirname(inner), '../'.repeat(this.listed.length + 1)));
    return this.listed;
  }

  /** Undefined for a file that lies elsewhere, and empty for one that is refused. */
  text(file: FileView, most: number): string | undefined {
    const location = this.locations.get(file);
    return location && (attempt(() => decodeText(this.guard.head(location, most))) ?? '');
  }

  private list(location: string, path: string): FolderView {
    const files: FileView[] = [];
    const folder = { ...newFolder(basename(location), path), files };
    for (const entry of attempt(() => this.guard.files.list(location)) ?? []) {
      const { name } = entry;
      if (!entry.isFile() || this.guard.hides(join(location, name))) continue;
      const file: FileView = {
        name,
        folder,
        extension: extensionOf(name),
        zone: 'shipped',
        language: undefined,
        bytes: -1,
      };
      files.push(file);
      this.locations.set(file, join(location, name));
    }
    return folder;
  }
}
