// Code that shipped code imports is shipped, whatever it or its folder is called.

import type { Reader } from '../../../file-index/reader.ts';
import { type Folder, foldersUnder, type IndexedFile, isOwn } from '../../../file-index/tree.ts';
import { DOUBTFUL_NAME, IMPORT_ROOTS, IMPORT_SYNTAXES, type ImportSyntax } from '../../../knowledge/imports.ts';
import { HEAD_BYTES, upwardFrom } from '../../../knowledge/tree.ts';
import { cached } from '../../../text/cached.ts';
import { groupBy } from '../../../text/lists.ts';
import type { TestEvidence } from './test-evidence.ts';

const SYNTAXES = new Map(IMPORT_SYNTAXES.flatMap((syntax) => syntax.extensions.map((one) => [one, syntax] as const)));
/** C and C++ are not opened by the walk, and a larger tree of them would take too long. */
const MOST_NATIVE_FILES = 2000;
/** These name a feature as often as they name tests, so one import speaks for the whole folder. */
const FEATURE_NAME = /^(integration|specs?)$/;
/** They show or mimic the product, and are no sign that what they import is part of it. */
const SHOWCASE = /[._-](stories|story|mocks?|bench)\.|test[_-]?(util|helper)/i;

const stemOf = (name: string): string => name.replace(/(?<=.)\.\w+$/, '');

export class ImportedCode {
  /** Joined into one new string for each file, as the parts of a text would keep all of it in memory. */
  private readonly imports = new Map<IndexedFile, string>();
  private readonly native: IndexedFile[] = [];
  private readonly stems = new Map<Folder, Map<string, IndexedFile[]>>();
  private readonly subfolders = new Map<Folder, Map<string, Folder>>();
  private readonly roots = new Map<Folder, Folder[]>();
  private readonly modules = new Map<Folder, string | undefined>();
  private readonly opened = new Set<Folder>();
  private hasUnshippedHeader = false;

  constructor(
    private readonly reader: Reader,
    private readonly tests: TestEvidence,
  ) {}

  /** Called while the file's head is still at hand. */
  note(file: IndexedFile): void {
    const syntax = file.language && SYNTAXES.get(file.extension);
    if (!syntax) return;
    if (file.zone !== 'shipped') this.hasUnshippedHeader ||= file.extension.startsWith('h');
    else if (!syntax.hasHeaders) this.remember(file, syntax);
    else if (this.native.length <= MOST_NATIVE_FILES) this.native.push(file);
  }

  /** Follows the imports, once every folder is known. */
  settle(): void {
    const queue = [...this.imports.keys()];
    if (this.hasUnshippedHeader && this.native.length <= MOST_NATIVE_FILES) queue.push(...this.native);
    for (const file of queue) {
      const syntax = SYNTAXES.get(file.extension);
      if (!syntax) continue;
      const paths = this.imports.get(file)?.split('\n') ?? this.pathsIn(file, syntax);
      for (const path of paths) {
        for (const found of this.resolve(file, path, syntax))
          if (this.ship(found)) queue.push(found, ...this.shipFeature(found));
      }
    }
  }

  private pathsIn(file: IndexedFile, syntax: ImportSyntax): string[] {
    return syntax.pathsIn(this.reader.text(file, HEAD_BYTES), stemOf(file.name));
  }

  private remember(file: IndexedFile, syntax: ImportSyntax): void {
    if (SHOWCASE.test(file.name)) return;
    const paths = this.pathsIn(file, syntax).filter((path) => DOUBTFUL_NAME.test(path));
    if (paths.length > 0) this.imports.set(file, Buffer.from(paths.join('\n')).toString());
  }

  private ship(file: IndexedFile): boolean {
    if (file.zone === 'shipped' || !isOwn(file.zone) || !file.language || this.tests.isCertain(file)) return false;
    file.zone = 'shipped';
    return true;
  }

  private shipFeature({ folder }: IndexedFile): IndexedFile[] {
    const top = upwardFrom(folder).find(({ parent }) => parent?.zone === 'shipped');
    if (top?.zone !== 'test' || !FEATURE_NAME.test(top.name) || this.opened.has(top)) return [];
    this.opened.add(top);
    const inside = foldersUnder(top).filter(
      ({ zone, path }) => zone === 'test' && !/(^|\/)_*tests?_*\//i.test(path.slice(top.path.length)),
    );
    for (const one of inside) Object.assign(one, { zone: 'shipped', ownZone: 'shipped' });
    return inside.flatMap(({ files }) => files).filter((file) => !this.tests.isTest(file) && this.ship(file));
  }

  private resolve({ folder }: IndexedFile, path: string, syntax: ImportSyntax): IndexedFile[] {
    const parts = path.split('/').filter(Boolean);
    if (/^\.\.?\//.test(path)) return this.filesAt(folder, parts, syntax);
    for (const above of upwardFrom(folder)) {
      if (syntax.module) {
        const name = this.moduleAt(above, syntax.module);
        if (name && path.startsWith(`${name}/`))
          return this.filesAt(above, parts.slice(name.split('/').length), syntax);
        continue;
      }
      for (let dropped = 0; dropped <= (syntax.namespaceParts ?? 0) && dropped < parts.length; dropped++) {
        // Without its namespace, a name is the project's only within the project: not in a sibling called `Tests`.
        if (dropped > 0 && syntax.takesFolders && !above.files.some(({ extension }) => extension.endsWith('proj')))
          break;
        for (const root of this.rootsIn(above)) {
          const found = this.filesAt(root, dropped > 0 ? parts.slice(dropped) : parts, syntax);
          if (found.length > 0) return found;
        }
      }
    }
    return [];
  }

  private rootsIn(folder: Folder): Folder[] {
    return cached(this.roots, folder, () =>
      IMPORT_ROOTS.flatMap((root) => (root ? (this.subfolder(folder, root) ?? []) : folder)),
    );
  }

  private moduleAt(folder: Folder, module: NonNullable<ImportSyntax['module']>): string | undefined {
    return cached(this.modules, folder, () => {
      const file = folder.files.find(({ name }) => name === module.file);
      return file && module.name.exec(this.reader.text(file, HEAD_BYTES))?.[1];
    });
  }

  /** In any case, as namespaces and their folders often differ in it. */
  private subfolder(folder: Folder, name: string): Folder | undefined {
    if (name === '.' || name === '..') return name === '.' ? folder : folder.parent;
    const byName = cached(
      this.subfolders,
      folder,
      () => new Map(folder.folders.map((one) => [one.name.toLowerCase(), one])),
    );
    return byName.get(name.toLowerCase());
  }

  private filesAt(start: Folder | undefined, parts: string[], syntax: ImportSyntax): IndexedFile[] {
    let folder = start;
    for (let index = 0; folder && index < parts.length - 1; index++)
      folder = this.subfolder(folder, parts[index] ?? '');
    if (!folder) return [];
    const last = parts.at(-1) ?? '';
    const isCode = ({ extension }: IndexedFile): boolean => syntax.extensions.includes(extension);
    const named = (at: Folder, stem: string): IndexedFile[] =>
      (cached(this.stems, at, () => groupBy(at.files, ({ name }) => stemOf(name))).get(stem) ?? []).filter(isCode);
    const indexOf = (at: Folder): IndexedFile[] => (syntax.indexes ?? []).flatMap((stem) => named(at, stem));
    const hasExtension = syntax.extensions.some((extension) => last.endsWith(`.${extension}`));
    const files = syntax.module ? [] : named(folder, hasExtension ? stemOf(last) : last);
    if (files.length > 0) return [...files, ...named(folder, '__init__')];
    const inner = this.subfolder(folder, last);
    return !inner ? [] : syntax.takesFolders ? inner.files.filter(isCode) : indexOf(inner);
  }
}
