import { setImmediate } from 'node:timers/promises';
import { causeOf } from '../../../system/errors.ts';
import type { Files } from '../../../system/files.ts';
import type { System } from '../../../system/system.ts';
import { sum } from '../../../text/lists.ts';
import type { Activity, ReadingOptions, ReadingProgress } from '../../activity.ts';
import { userPaths } from '../places.ts';
import { ActivityCounter } from './activity-counter.ts';
import { LineReader } from './lines.ts';
import { ProjectFolders } from './project-folders.ts';
import { findSessions, type Session } from './sessions.ts';
import { Skimmer } from './skimmer.ts';

const MILLISECONDS_BETWEEN_PAUSES = 8;

function newest(sessions: Session[], most: number | undefined): Session[] {
  if (most === undefined) return sessions;
  const real = sessions.filter(([first]) => !first.isSubagent);
  return real.length <= most ? sessions : real.slice(real.length - most);
}

/** Runs the steps, and lets the screen draw between them. Undefined if the signal stopped them. */
async function inSlices<T>(
  steps: Iterator<number, T>,
  signal?: AbortSignal,
  onPause?: () => void,
): Promise<T | undefined> {
  let resumed = performance.now();
  while (!signal?.aborted) {
    const step = steps.next();
    if (step.done) return step.value;
    if (performance.now() - resumed < MILLISECONDS_BETWEEN_PAUSES) continue;
    onPause?.();
    await setImmediate();
    resumed = performance.now();
  }
  steps.return?.();
  return undefined;
}

function* readSessions(
  sessions: Session[],
  lines: LineReader,
  counter: ActivityCounter,
  progress: ReadingProgress,
): Generator<number> {
  for (const transcripts of sessions) {
    const [{ session, isSubagent }] = transcripts;
    for (const { path } of transcripts) {
      counter.beginTranscript(session);
      try {
        for (const size of lines.read(path, counter)) {
          // A transcript may grow while it is read.
          progress.bytes = Math.min(progress.bytes + size, progress.totalBytes);
          yield size;
        }
      } catch (error) {
        counter.activity.unknown.push({ subject: path, reason: causeOf(error) });
      } finally {
        counter.endTranscript();
      }
    }
    counter.endSession(session, !isSubagent);
  }
}

export const foldersOf = (files: Files, project: string): ProjectFolders => new ProjectFolders(files, project);

/** Reads Claude Code's transcripts of a project, a chunk at a time. */
export async function readActivity(system: System, options: ReadingOptions): Promise<Activity> {
  const { files } = system;
  const { signal, onProgress } = options;
  const lines = new LineReader(files);
  const skimmer = new Skimmer(lines.bytes);
  const counter = new ActivityCounter(skimmer, options.observer);
  const project = options.allProjects ? undefined : new ProjectFolders(files, options.project);
  const search = { files, lines, skimmer, project, unknown: counter.activity.unknown };
  const found = await inSlices(findSessions(search, userPaths(system).projects), signal);
  const sessions = newest(found ?? [], options.maxSessions);
  const progress = { bytes: 0, totalBytes: sum(sessions.flat(), ({ size }) => size) };
  await inSlices(readSessions(sessions, lines, counter, progress), signal, () => onProgress?.({ ...progress }));
  if (!signal?.aborted) onProgress?.({ ...progress, bytes: progress.totalBytes });
  return counter.activity;
}
