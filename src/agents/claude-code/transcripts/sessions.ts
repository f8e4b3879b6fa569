import { join } from 'node:path';
import { causeOf, errorCode } from '../../../system/errors.ts';
import type { Entry, Files } from '../../../system/files.ts';
import { groupBy, sortedBy } from '../../../text/lists.ts';
import type { Activity } from '../../activity.ts';
import type { LineReader } from './lines.ts';
import type { ProjectFolders } from './project-folders.ts';
import type { Skimmer } from './skimmer.ts';

const EXTENSION = '.jsonl';
const OPENING_CHUNK = 8192;

interface Transcript {
  path: string;
  size: number;
  modified: number;
  session: string;
  isSubagent: boolean;
  /** The first folder and time that it records. */
  cwd?: string;
  started?: number;
}

/** A session's own transcript, if it is still there, and then those of its subagents. */
export type Session = [Transcript, ...Transcript[]];

interface Search {
  files: Files;
  lines: LineReader;
  skimmer: Skimmer;
  /** Undefined for every project. */
  project: ProjectFolders | undefined;
  unknown: Activity['unknown'];
}

function list({ files, unknown }: Search, folder: string, isWanted: boolean): Entry[] {
  try {
    return sortedBy(files.list(folder), ({ name }) => name);
  } catch (error) {
    const isAbsent = errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR';
    if (isWanted && !isAbsent) unknown.push({ subject: folder, reason: causeOf(error) });
    return [];
  }
}

function transcriptAt({ files }: Search, path: string, session: string, isSubagent: boolean): Transcript {
  const stats = files.stat(path);
  return { path, session, isSubagent, size: stats?.size ?? 0, modified: stats?.mtimeMs ?? 0 };
}

/** Reads as far as the first record that names a folder. */
function* readOpening({ lines, skimmer }: Search, transcript: Transcript): Generator<number> {
  const line = (start: number, end: number): void => {
    if (transcript.cwd || skimmer.skim(start, end) !== 'record') return;
    try {
      transcript.cwd = skimmer.text(skimmer.fields.cwd);
      transcript.started ||= skimmer.time();
      if (transcript.isSubagent) transcript.session = skimmer.text(skimmer.fields.session) ?? transcript.session;
    } catch {
      // A damaged line: the next one may name the folder.
    }
  };
  try {
    for (const size of lines.read(transcript.path, { line, tooLong: () => undefined }, OPENING_CHUNK)) {
      yield size;
      if (transcript.cwd) return;
    }
  } catch {
    // The failure is reported when the whole transcript is read, if it is this project's.
  }
}

function subagentsIn(search: Search, folder: string, session: string, isWanted: boolean): Transcript[] {
  return list(search, folder, isWanted).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.name.endsWith(EXTENSION)) return [transcriptAt(search, path, session, true)];
    return entry.isDirectory() ? subagentsIn(search, path, session, isWanted) : [];
  });
}

function* sessionsIn(search: Search, folder: string, isNamedAlike: boolean): Generator<number, Session[]> {
  const entries = list(search, folder, isNamedAlike);
  const found = entries
    .filter(({ name }) => name.endsWith(EXTENSION))
    .map(({ name }) => transcriptAt(search, join(folder, name), name.slice(0, -EXTENSION.length), /^agent-/.test(name)))
    .sort((a, b) => Number(a.isSubagent) - Number(b.isSubagent));
  for (const transcript of found) yield* readOpening(search, transcript);
  const isOurs = ({ cwd }: Transcript): boolean => !search.project || (!!cwd && search.project.holds(cwd));
  // What records no folder, or cannot be read, goes with the transcripts beside it.
  const placed = found.filter(({ cwd }) => cwd);
  const isOurFolder = placed.length > 0 ? placed.every(isOurs) : isNamedAlike;
  const belongs = (transcript: Transcript): boolean => (transcript.cwd ? isOurs(transcript) : isOurFolder);

  const sessions = groupBy(found, ({ session }) => session);
  for (const { name } of entries.filter((entry) => entry.isDirectory())) {
    const known = sessions.get(name);
    if (known && !belongs(known[0])) continue;
    const [first, ...others] = subagentsIn(search, join(folder, name, 'subagents'), name, !!known || isOurFolder);
    if (!first) continue;
    if (!known) yield* readOpening(search, first);
    sessions.set(name, known ? [...known, first, ...others] : [first, ...others]);
  }
  return [...sessions.values()].filter(([first]) => belongs(first));
}

/**
 * The project's sessions, oldest first. Every folder is looked into, since links and settings can give a project's
 * folder any name. Yields after each read.
 */
export function* findSessions(search: Search, projects: string): Generator<number, Session[]> {
  let sessions: Session[] = [];
  for (const entry of list(search, projects, true)) {
    if (entry.isFile()) continue;
    const isNamedAlike = search.project?.mayBeNamed(entry.name) ?? true;
    sessions = sessions.concat(yield* sessionsIn(search, join(projects, entry.name), isNamedAlike));
  }
  return sessions.sort(([a], [b]) => (a.started ?? 0) - (b.started ?? 0) || a.modified - b.modified);
}
