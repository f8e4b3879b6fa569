// The filtered history, kept in our cache. It borrows the original's objects, so it holds no secret and nothing off-limits.

import { join } from 'node:path';
import type { Masker } from '../../masks/masks.ts';
import { pathFromGit, type Repository } from '../../survey/git/changes.ts';
import { attempt, type Files } from '../../system/files.ts';
import { gitText, type StreamOptions } from '../../system/git.ts';
import { replaceFiles } from '../../system/safe-writes.ts';
import type { System } from '../../system/system.ts';
import { counted } from '../../text/wording.ts';
import { digest } from '../digest.ts';
import { IMPORT } from './import-text.ts';
import { type Entry, emptyLedger, extended, type Ledger } from './ledger.ts';
import { movedVersions } from './moved.ts';
import { changesBy, type Tips, versionsIn } from './original.ts';
import { rewritten, type Tag, touchesClosed } from './rewrite.ts';
import { judge, type Rules, type Verdict } from './verdict.ts';

interface State {
  ledger: Ledger;
  /** A digest of the rules, and of the verdict on each change in the ledger. */
  judged: string;
  standIns: [string, string][];
  /** Earlier releases did not note it. */
  hasMasks?: boolean;
}

export interface Update {
  repository: Repository;
  tips: Tips;
  rules: Rules;
  key: string;
  masker: Masker;
  seconds: number;
  /** Where the copy's history starts, so that it comes out the same after the cache was deleted. */
  baseline: string | undefined;
  onProgress?(line: string): void;
}

export interface FilteredHistory {
  refs: Map<string, string>;
  branch: string;
  /** Every commit and tag that the rules let through. */
  ids: Set<string>;
  format: string;
  /** Set in place of all that follows, for a target without a history. */
  snapshot?: string;
  isPartial?: boolean;
  ledger?: Ledger;
  /** What stands for each of the original's commits. */
  standIns?: Map<string, string>;
  /** The original's commit for each that a ref names. */
  origins?: Record<string, string>;
  closedPaths?: Set<string>;
  hasMasks?: boolean;
}

const STATE = 'state-1.json';
/** Such a name tells nothing of the work that it stands for. */
const PLAIN_NAME = /^refs\/(heads\/(main|master|trunk|develop)|tags\/v?\d[\d.]*(-?(alpha|beta|rc)[\d.]*)?)$/;

export function textAt(files: Files, path: string): string | undefined {
  return attempt(() => files.readWhole(path, 2 ** 28))?.toString('latin1');
}

function verdictsOn(entries: Entry[], verdict: Verdict): string[] {
  return entries.map((entry) => {
    let text = touchesClosed(entry, verdict) ? '!' : '.';
    for (const [, , , to, after] of entry[2]) text += verdict.isKept(to, after) ? '1' : '0';
    return text;
  });
}

export class HistoryStore {
  readonly gitFolder: string;
  /** As it is on disk, once read. It can be tens of megabytes. */
  private state: State | undefined;

  constructor(
    private readonly system: System,
    folder: string,
    private readonly signal?: AbortSignal,
  ) {
    this.gitFolder = join(folder, 'git');
  }

  git(args: string[], input?: StreamOptions['input']): Promise<string> {
    const flags = ['--git-dir=.', '-c', 'core.ignoreCase=false', '-c', 'core.splitIndex=false'];
    return gitText(this.system, this.gitFolder, [...flags, ...args], { signal: this.signal, input });
  }

  clear(): void {
    this.state = undefined;
    this.system.files.removeTree(join(this.gitFolder, STATE));
    this.system.files.removeTree(this.gitFolder);
  }

  /** The original's commit for one that we gave to a copy. */
  originalOf(commit: string): string | undefined {
    return this.originals().get(commit);
  }

  originals(): Map<string, string> {
    // A commit that went has the same stand-in as its ancestor, which comes first.
    return new Map(
      this.read()
        ?.standIns.toReversed()
        .map(([original, standIn]) => [standIn, original]),
    );
  }

  private read(): State | undefined {
    this.state ??= attempt(() => JSON.parse(textAt(this.system.files, join(this.gitFolder, STATE)) ?? ''));
    return this.state;
  }

  /** Rewrites only the new commits, unless the verdict on an earlier one has changed. */
  async update(update: Update): Promise<FilteredHistory> {
    const { files } = this.system;
    const { repository, tips, rules, key, masker, seconds, onProgress } = update;
    const report = (doing: string, unit: string) => (count: number) => {
      if (count % 64 === 0) onProgress?.(`${doing} the git history: ${counted(count, unit)}`);
    };
    const [settings, place, tracked] = await Promise.all([
      repository.text(['config', '--list']),
      repository.text(['rev-parse', '--show-object-format', '--path-format=absolute', '--git-path', 'objects']),
      versionsIn(repository),
    ]);
    const isPartial = /^(extensions\.partialclone=|remote\..*\.promisor=true)/m.test(settings);
    const [format = '', objects] = pathFromGit(place).split('\n');

    const isBounded = Number.isFinite(seconds);
    const stored = this.read();
    const state = stored?.ledger.isCut && !isBounded ? undefined : stored;
    const ledger = await extended(state?.ledger ?? emptyLedger(isBounded ? update.baseline : ''), {
      repository,
      tips,
      isPartial,
      seconds,
      isRestoring: !state && update.baseline !== undefined,
      onProgress: report('Reading', 'commit'),
    });
    const staged = tips.head
      ? await changesBy(repository, ['diff-index', '--cached', tips.head, '--'], isPartial)
      : undefined;
    // A partial clone may lack any version but the present one.
    const present = new Set(isPartial ? tracked.map(({ path, blob }) => blob + path) : []);
    const moved = await movedVersions(repository, isPartial ? [] : ledger.entries, tracked, rules).catch((error) => {
      // A partial clone may lack even a size.
      if (isPartial) return [];
      throw error;
    });
    const whole = judge(ledger.entries, staged?.get('') ?? [], tracked, moved, rules);
    const isPresent = (path: string, blob: string): boolean =>
      present.has(blob + path) && rules.isAllowed(path) && whole.isKept(path, blob);
    const verdict = isPartial ? { ...whole, isKept: isPresent } : whole;

    const verdicts = verdictsOn(ledger.entries, verdict);
    const judgedUpTo = (count: number): string =>
      digest([key, objects, ledger.entries[0]?.[0], ledger.entries[count - 1]?.[0], verdicts.slice(0, count).join('')]);
    const stillHolds = state?.hasMasks !== undefined && state.judged === judgedUpTo(state.ledger.entries.length);
    const standIns = new Map(stillHolds ? state.standIns : []);
    let hasMasks = Boolean(stillHolds && state.hasMasks);
    if (!stillHolds) await this.init(format, objects);

    const tipIds = new Set(tips.refs.values());
    const atTips = ledger.entries.filter(([id]) => tipIds.has(id));
    const closedTips = new Map(
      atTips.filter((entry) => touchesClosed(entry, verdict)).map((entry) => [entry[0], entry]),
    );
    const named = [...tips.refs].filter(([name, commit]) => {
      const changes = closedTips.get(commit)?.[2];
      const isAllClosed = changes?.every(([, , , to, after]) => !verdict.isKept(to, after));
      return name === tips.branch || PLAIN_NAME.test(name) || !isAllClosed;
    });
    const entries = ledger.entries.slice(stillHolds ? state.ledger.entries.length : 0);
    const inLedger = new Set(atTips.map(([id]) => id));
    const tags = named.flatMap(([name, commit]): Tag[] => {
      const id = tips.tags.get(name);
      // A release's notes tell of many commits, so the one that it names cannot vouch for them.
      const isNeutral = rules.onlyAllowed || closedTips.has(commit);
      return id && inLedger.has(commit) && !standIns.has(id + name) ? [{ name, id, commit, isNeutral }] : [];
    });
    if (entries.length + tags.length > 0) {
      const { baseline } = ledger;
      const onMask = (): void => {
        hasMasks = true;
      };
      const rewrite = {
        repository,
        masker,
        verdict,
        baseline,
        standIns,
        onMask,
        onProgress: report('Masking', 'version'),
      };
      await this.import(rewritten(entries, tags, rewrite), standIns);
      const next: State = { ledger, judged: judgedUpTo(ledger.entries.length), standIns: [...standIns], hasMasks };
      const content = Buffer.from(JSON.stringify(next), 'latin1');
      replaceFiles(files, [{ path: join(this.gitFolder, STATE), content }]);
      this.state = next;
    }

    const refs = new Map<string, string>();
    for (const [name, commit] of named) {
      const standIn = standIns.get(`${tips.tags.get(name)}${name}`) ?? standIns.get(commit);
      if (standIn) refs.set(name, standIn);
    }
    // Several may have one stand-in, and then the checked-out one counts.
    const commits = [...named.map(([, commit]) => commit), tips.head ?? ''].filter((commit) => standIns.get(commit));
    const origins = Object.fromEntries(commits.map((commit) => [standIns.get(commit), commit]));
    const [ids, { closedPaths }] = [new Set(standIns.values()), verdict];
    return { refs, branch: tips.branch, ids, format, isPartial, ledger, standIns, origins, closedPaths, hasMasks };
  }

  /** Starts again, empty but for the `objects` that it borrows. */
  async init(format: string, objects?: string): Promise<void> {
    const { files } = this.system;
    this.clear();
    files.makeFolder(this.gitFolder);
    files.setMode(this.gitFolder, 0o700);
    await this.git(['-c', 'init.defaultRefFormat=files', 'init', '--bare', '--template=', `--object-format=${format}`]);
    if (objects) files.create(join(this.gitFolder, 'objects', 'info', 'alternates'), `${objects}\n`);
  }

  /** Each mark in `standIns` becomes an id. */
  async import(input: StreamOptions['input'], standIns: Map<string, string>): Promise<void> {
    const { files } = this.system;
    // Objects are asked for by id, so the refs of the last import could only get in the way.
    files.removeTree(join(this.gitFolder, 'refs', 'tags'));
    await this.git(['-c', 'pack.compression=1', ...IMPORT, '--force', '--export-marks=marks'], input);
    const lines = textAt(files, join(this.gitFolder, 'marks'))?.matchAll(/^(\S+) (\w+)$/gm) ?? [];
    const marks = new Map([...lines].map(([, mark, id]) => [mark, id]));
    for (const [id, standIn] of standIns) if (standIn.startsWith(':')) standIns.set(id, marks.get(standIn) ?? '');
  }
}
