import { setImmediate } from 'node:timers/promises';
import { type Folder, type IndexedFile, isOwn, pathOf, type TreeNode } from '../../file-index/tree.ts';
import { NameIndex } from '../../knowledge/names.ts';
import { causeOf } from '../../system/errors.ts';
import type { Detector, DetectorContext, DetectorFactory } from './detector.ts';

/** Hands each file to the detectors that asked for it, and keeps one's failure from stopping the scan. */
export class DetectorSet {
  private readonly all: Detector[];
  private readonly index: NameIndex<Detector>;

  constructor(
    private readonly scan: DetectorContext,
    factories: readonly DetectorFactory[],
  ) {
    this.all = factories.map((create) => create(scan));
    this.index = new NameIndex(this.all);
  }

  inspect(file: IndexedFile): void {
    for (const detector of this.index.candidates(file)) {
      if (!detector.everywhere && (file.isSecret || !isOwn(file.zone))) continue;
      try {
        detector.inspect?.(file);
      } catch (error) {
        this.recordFailure(file, error);
      }
    }
  }

  inspectFolder(folder: Folder): void {
    for (const detector of this.all) {
      try {
        if (detector.everywhere || isOwn(folder.zone)) detector.inspectFolder?.(folder);
      } catch (error) {
        this.recordFailure(folder, error);
      }
    }
  }

  async finish(): Promise<void> {
    for (const detector of this.all) {
      try {
        await detector.finish?.();
      } catch (error) {
        this.recordFailure(this.scan.root, error);
      }
      await setImmediate();
    }
  }

  private recordFailure(node: TreeNode, error: unknown): void {
    this.scan.findings.unknown.push({ path: pathOf(node), reason: causeOf(error) });
  }
}
