import type { Reader } from '../../file-index/reader.ts';
import { foldersUnder, type IndexedFile, pathOf } from '../../file-index/tree.ts';
import type { Walk } from '../../file-index/walk.ts';
import { redactAll } from '../../text/secrets/redact.ts';
import { digestOf, type SurveyCache } from '../survey-cache.ts';

/** With fewer files to parse, or a larger tree to compare for each of them, the cache costs more than it saves. */
const LEAST_FILES = 20;
const MOST_TREE_FILES_EACH = 300;

export interface Step<Result> {
  name: string;
  /** How many files it is going to parse. */
  files: number;
  /** All that the result rests on, besides the tree's shape and what `run` gets from the reader. */
  inputs(): unknown;
  /** It changes nothing, and returns plain data. */
  run(): Result;
}

interface Kept<Result> {
  key: string;
  /** `place` counts through the tree's files. */
  reads: { place: number; stamp: string | undefined; bytes: number; isGarbled: boolean }[];
  result: Result;
}

/** Spares a step after the walk, if the tree has the shape that it had and no file that the step read has changed. */
export class StepMemory {
  constructor(
    private readonly cache: SurveyCache | undefined,
    private readonly walk: Walk,
    private readonly reader: Reader,
    private readonly onSparedRead?: (location: string) => void,
  ) {}

  resultOf<Result>(step: Step<Result>): Result {
    const { cache, walk, reader } = this;
    const subject = `${step.name} ${walk.locationOf(walk.root.path)}`;
    if (!cache || step.files < Math.max(LEAST_FILES, walk.root.fileCount / MOST_TREE_FILES_EACH)) {
      cache?.forget(subject);
      return step.run();
    }
    const { files, shape } = this.tree();
    const inputs = JSON.stringify(step.inputs(), (_, value) => (value instanceof RegExp ? String(value) : value));
    const key = digestOf(inputs + shape);
    const startedAt = cache.now();
    const stampOf = (file: IndexedFile | undefined): string | undefined =>
      file && cache.stampOf(walk.locationOf(pathOf(file)), startedAt);

    const kept = cache.read<Kept<Result>>(subject);
    if (kept?.key === key && kept.reads.every(({ place, stamp }) => stamp === stampOf(files[place]))) {
      for (const { place, bytes, isGarbled } of kept.reads) {
        const file = files[place] as IndexedFile;
        file.bytes = bytes;
        this.onSparedRead?.(walk.locationOf(pathOf(file)));
        if (isGarbled) reader.garbled.add(pathOf(file));
      }
      return kept.result;
    }

    const failures = walk.unknown.length;
    const { result, read } = reader.noting(step.run);
    const reads = files.flatMap((file, place) =>
      read.has(file)
        ? { place, stamp: stampOf(file), bytes: file.bytes, isGarbled: reader.garbled.has(pathOf(file)) }
        : [],
    );
    const isSettled = walk.unknown.length === failures && reads.every(({ stamp }) => stamp !== undefined);
    if (isSettled && redactAll(result, 'path') === result) cache.write(subject, { key, reads, result });
    else cache.forget(subject);
    return result;
  }

  /** The shape is what a parser can see without reading. */
  private tree(): { files: IndexedFile[]; shape: string } {
    const files: IndexedFile[] = [];
    let shape = '';
    for (const folder of foldersUnder(this.walk.root)) {
      shape += `\0\0${folder.path}\0${folder.zone} ${folder.ownZone} ${folder.wasEntered} ${folder.setAside}`;
      for (const file of folder.files) {
        files.push(file);
        shape += `\0${file.name}/${file.zone} ${file.language} ${file.isSecret}`;
      }
    }
    return { files, shape };
  }
}
