import { setImmediate } from 'node:timers/promises';
import { type Folder, type IndexedFile, isOwn, pathOf, type TreeNode } from '../../file-index/tree.ts';
import { causeOf } from '../../system/errors.ts';
import { unique } from '../../text/lists.ts';
import type { Detector, DetectorFactory, Scan } from './detector.ts';

const NONE: readonly Detector[] = [];

/** Hands each file to the detectors that asked for it, and keeps one's failure from stopping the scan. */
export class DetectorSet {
  private readonly all: Detector[];
  private readonly byExtension: Map<string, Detector[]>;
  private readonly byStem: Map<string, Detector[]>;
  /** One test turns nearly every name away, without making a string for its stem. */
  private readonly wantedStem: RegExp;

  constructor(
    private readonly scan: Scan,
    factories: readonly DetectorFactory[],
  ) {
    this.all = factories.map((create) => create(scan));
    this.byExtension = indexBy(this.all, ({ extensions }) => extensions);
    this.byStem = indexBy(this.all, ({ stems }) => stems);
    const stems = [...this.byStem.keys()].map((stem) => stem.replace(/\W/g, '\\$&'));
    this.wantedStem = new RegExp(`^(?:${stems.sort((a, b) => b.length - a.length).join('|')})(?![a-z])`, 'i');
  }

  inspect(file: IndexedFile): void {
    for (const detector of this.wanting(file)) {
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

  private wanting({ name, extension }: IndexedFile): readonly Detector[] {
    const byExtension = this.byExtension.get(extension) ?? NONE;
    const stem = this.wantedStem.exec(name);
    const byStem = stem && this.byStem.get(stem[0].toLowerCase());
    return byStem ? this.all.filter((one) => byStem.includes(one) || byExtension.includes(one)) : byExtension;
  }

  private recordFailure(node: TreeNode, error: unknown): void {
    this.scan.findings.unknown.push({ path: pathOf(node), reason: causeOf(error) });
  }
}

function indexBy(
  all: Detector[],
  keysOf: (detector: Detector) => readonly string[] | undefined,
): Map<string, Detector[]> {
  const index = new Map<string, Detector[]>();
  for (const detector of all) {
    for (const key of unique(keysOf(detector) ?? [])) index.set(key, [...(index.get(key) ?? []), detector]);
  }
  return index;
}
