import { resolve } from 'node:path';
import { attempt, type Files } from '../../system/files.ts';
import type { ProgramResult } from '../../system/programs.ts';
import { unique } from '../../text/lists.ts';
import { digestOf, type SurveyCache } from '../survey-cache.ts';

export interface LogFigures {
  commits: number;
  contributors: number;
  bots: number;
  /** Days, as in `2024-11-20`. */
  first: string | null;
  last: string | null;
}

/** A log in a form that more commits can be added to. In one long enough to keep, authors are digests, not names. */
interface Tally {
  commits: number;
  people: string[];
  bots: string[];
  /** The first and the last. */
  days: string[];
}

interface Kept {
  commit: string;
  basis: string;
  tally: Tally;
}

export interface LogSource {
  files: Files;
  /** Where git runs. */
  folder: string;
  git(...args: string[]): Promise<ProgramResult>;
  /** Asked as the log begins. Its first lines say whether the repository is shallow, and give the commit. */
  head: Promise<ProgramResult>;
  /** Undefined when the mail map may not be used. */
  mailmap: string | undefined;
  cache: SurveyCache | undefined;
}

const SUBJECT = 'history';
/** Git lists a shorter history in the time that it takes to check what was kept. */
const LEAST_COMMITS_KEPT = 2000;
const LARGEST_MAILMAP = 8 * 2 ** 20;
const NO_COMMITS: Tally = { commits: 0, people: [], bots: [], days: [] };
const BOT_NAME = /\[bot\]|(^|[\s_-])bot$|^(dependabot|renovate|greenkeeper|github[ -]actions?|weblate|copilot)\b/i;

/** Each line holds a commit's day and its author's name. */
function withLog(earlier: Tally, log: string): Tally {
  const [names, days] = [new Set<string>(), new Set(earlier.days)];
  let { commits } = earlier;
  for (let start = 0, end = log.indexOf('\n'); end !== -1; start = end + 1, end = log.indexOf('\n', start)) {
    const tab = log.indexOf('\t', start);
    days.add(log.slice(start, tab));
    names.add(log.slice(tab + 1, end));
    commits++;
  }
  const [people, bots] = [new Set(earlier.people), new Set(earlier.bots)];
  for (const name of unique([...names].map((one) => one.toLowerCase())))
    (BOT_NAME.test(name) ? bots : people).add(commits < LEAST_COMMITS_KEPT ? name : digestOf(name));
  const dated = [...days].filter((day) => /^\d{4}-\d\d-\d\d$/.test(day)).sort();
  return { commits, people: [...people], bots: [...bots], days: [...dated.slice(0, 1), ...dated.slice(-1)] };
}

function figuresOf({ commits, people, bots, days: [first, last] }: Tally): LogFigures {
  return { commits, contributors: people.length, bots: bots.length, first: first ?? null, last: last ?? null };
}

function logOf({ git, mailmap }: LogSource, range: string, lead = ''): Promise<ProgramResult> {
  const mapping = mailmap ? [] : ['-c', 'log.mailmap=false'];
  const format = `--format=${lead}%ad%x09${mailmap ? '%aN' : '%an'}`;
  return git(...mapping, 'log', format, '--date=short', '--encoding=UTF-8', '--no-notes', range, '--');
}

function mailmapDigest({ files, mailmap }: LogSource): string | undefined {
  if (!mailmap) return 'unused';
  return attempt(() => digestOf(`${files.linkTarget(mailmap)} ${files.readWhole(mailmap, LARGEST_MAILMAP) ?? ''}`));
}

/** The commit, and what else its figures rest on. Undefined when parents or names may come from elsewhere. */
async function stateOf(source: LogSource): Promise<Omit<Kept, 'tally'> | undefined> {
  const { git, files, folder } = source;
  const flags = ['--is-shallow-repository', '--is-bare-repository', '--git-path', 'info/grafts'];
  const [facts, config] = await Promise.all([
    git('rev-parse', ...flags, 'HEAD', '--glob=refs/replace/*'),
    git('config', '--get-regexp', String.raw`^(mailmap\.|log\.|core\.worktree)`),
  ]);
  const [shallow, bare, grafts = '', commit, replaced] = facts.stdout.split('\n');
  const isPlain = shallow === 'false' && bare === 'false' && !replaced && !files.stat(resolve(folder, grafts));
  const names = config.outcome !== 'ok' || /^mailmap\./m.test(config.stdout) ? undefined : mailmapDigest(source);
  return facts.outcome === 'ok' && isPlain && commit && names
    ? { commit, basis: digestOf(names + config.stdout) }
    : undefined;
}

/**
 * Adds the commits since the kept one, if all of them descend from it. Git tells other commits from those already
 * counted by their dates, which can be wrong.
 */
async function caughtUp(source: LogSource, kept: Kept, commit: string): Promise<Tally | undefined> {
  if (commit === kept.commit) return kept.tally;
  const { outcome, stdout } = await logOf(source, `${kept.commit}..${commit}`, '%H %P%x09');
  const families = (stdout.match(/(?<=^|\n)[^\t\n]+(?=\t)/g) ?? []).map((line) => line.split(' '));
  const known = new Set([kept.commit, ...families.map(([own]) => own)]);
  const descends = known.has(commit) && families.flat().every((one) => known.has(one));
  return outcome === 'ok' && descends ? withLog(kept.tally, stdout.replace(/(?<=^|\n)[^\t\n]+\t/g, '')) : undefined;
}

/** The figures of HEAD. `failure` is git's answer if it gave no log, and the figures are then those of no commits. */
export async function readLogFigures(source: LogSource): Promise<{ figures: LogFigures; failure?: ProgramResult }> {
  const { cache } = source;
  const kept = cache?.read<Kept>(SUBJECT);
  const state = kept && (await stateOf(source));
  const caught = kept && state?.basis === kept.basis ? await caughtUp(source, kept, state.commit) : undefined;
  if (caught) {
    if (caught !== kept?.tally) cache?.write(SUBJECT, { ...state, tally: caught });
    return { figures: figuresOf(caught) };
  }
  if (kept) cache?.forget(SUBJECT);
  const names = cache && mailmapDigest(source);
  const [log, before] = await Promise.all([logOf(source, 'HEAD'), source.head]);
  if (log.outcome !== 'ok') return { figures: figuresOf(NO_COMMITS), failure: log };
  const tally = withLog(NO_COMMITS, log.stdout);
  const after = cache && tally.commits >= LEAST_COMMITS_KEPT ? await stateOf(source) : undefined;
  const isUnmoved = after && before.stdout.startsWith(`false\n${after.commit}\n`) && names === mailmapDigest(source);
  if (isUnmoved) cache?.write(SUBJECT, { ...after, tally });
  return { figures: figuresOf(tally) };
}
