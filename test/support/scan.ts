import { Boundary } from '../../src/file-index/boundary.ts';
import { TrackedFiles } from '../../src/file-index/git-rules.ts';
import type { IndexedFile } from '../../src/file-index/tree.ts';
import { Walk, type WalkOptions } from '../../src/file-index/walk.ts';
import { type ScannedTree, type ScanOptions, scanTree } from '../../src/survey/files/scan.ts';
import type { Scene } from './scene.ts';

export function walkOptions(scene: Scene): WalkOptions {
  return {
    files: scene.system.files,
    location: `${scene.project.replaceAll('\\', '/')}/`,
    prefix: '',
    boundary: new Boundary(),
    tracked: new TrackedFiles(),
    skipped: new Set(),
    withoutCatchAll: false,
  };
}

export function scanScene(scene: Scene, options: Partial<ScanOptions> = {}): Promise<ScannedTree> {
  return scanTree({ ...walkOptions(scene), signal: new AbortController().signal, onProgress: () => {}, ...options });
}

/** The bare walk, run to its end. */
export function walkScene(scene: Scene, options: Partial<WalkOptions> = {}): { walk: Walk; files: IndexedFile[] } {
  const walk = new Walk({ ...walkOptions(scene), ...options });
  return { walk, files: [...walk.folders()].flatMap(({ files }) => files) };
}

export function emptyFiles(paths: readonly string[]): Record<string, string> {
  return Object.fromEntries(paths.map((path) => [path, '']));
}
