// Carries out suggestions, and takes that back.
import { dirname, join } from 'node:path';
import * as z from 'zod/mini';
import { Guard } from '../../file-index/guard.ts';
import type { PathTest } from '../../file-index/without-off-limits.ts';
import { causeOf, UserError } from '../../system/errors.ts';
import type { System } from '../../system/system.ts';
import { decodeText } from '../../text/decode.ts';
import { diffOf } from '../../text/diff.ts';
import { decodeExactly, encodeExactly } from '../../text/exact-text.ts';
import { parseJson } from '../../text/formats.ts';
import { editedJson, type JsonEdit } from '../../text/json-edit.ts';
import { present, sum } from '../../text/lists.ts';
import { isRecord } from '../../text/loose-data.ts';
import {
  backupFolder,
  backupPaths,
  digest,
  isSame,
  readBackup,
  rewriteFiles,
  underLock,
  withBackup,
} from '../backups.ts';
import { logProcedures } from '../scout/automation-log.ts';
import type { UsageAnalysis } from './analysis.ts';
import { NOTHING_TO_WRITE } from './gaps/skills.ts';
import { LOCAL_SETTINGS, skillFile, stopHook } from './settings-edits.ts';
import { LIST_FILE, toolListWith } from './tool-list.ts';

const BACKUPS = 'usage-backups';
const MOST_BYTES = 2 * 2 ** 20;

const BACKUP = z.object({
  formatVersion: z.literal(1),
  date: z.string(),
  files: z.array(
    z.object({
      // So that a record from elsewhere cannot point at any other file.
      path: z.union([
        z.string().check(z.regex(/^\.claude\/(settings\.local\.json|skills\/[a-z\d-]+\/SKILL\.md)$/)),
        z.string().check(z.regex(LIST_FILE)),
      ]),
      /** Base64. Null when the change created the file. */
      before: z.nullable(z.base64()),
      afterSha256: z.string(),
    }),
  ),
});

export interface UsageChange {
  project: string;
  /** Their paths start at the project. */
  files: { path: string; before?: Buffer; after: Buffer }[];
  /** Each file's name, then its unified diff. Not yet made safe to show. */
  diff: string[];
  /** At every start. */
  savedTokens: number;
  /** The suggestions that it carries out. */
  settled: string[];
  /** For the automation-gap log: each procedure, with what is made for it. */
  made: string[];
}

/** Refuses a link on the way, which a cloned repository could aim anywhere. */
function contentOf(guard: Guard, path: string): Buffer | undefined {
  const { files, project } = guard;
  for (let part = path; part !== '.'; part = dirname(part))
    if (files.linkTarget(join(project, part)))
      throw new UserError(
        `${part} is a link, and discover changes only the project's own files. Make the change by hand.`,
      );
  if (guard.hides(join(project, path))) throw new UserError(`${path} is off-limits. Lift that exclusion first.`);
  try {
    return guard.whole(join(project, path), MOST_BYTES);
  } catch (error) {
    throw new UserError(`Cannot read ${path}: ${causeOf(error)}. Mend that, then try again.`);
  }
}

function withEdits(before: Buffer | undefined, edits: JsonEdit[]): Buffer {
  try {
    const { mark, text, encoding } = decodeExactly(before ?? Buffer.alloc(0));
    const start = text.trim() ? text : '{}\n';
    if (!isRecord(parseJson(start))) throw new Error('not a JSON object');
    return encodeExactly(mark + edits.reduce(editedJson, start), encoding);
  } catch (error) {
    throw new UserError(`Cannot change ${LOCAL_SETTINGS}: ${causeOf(error)}. Mend that, then try again.`);
  }
}

function whyNot(id: string, { gaps, bloat, redundancy }: UsageAnalysis): string | undefined {
  const [gap, item] = [gaps.find((it) => it.id === id), bloat.find((it) => it.id === id)];
  if (gap?.remedy || item?.edit) return undefined;
  if (item) return `${item.name} cannot be switched off by a setting. ${item.switchOff}.`;
  if (redundancy.some((it) => it.id === id))
    return `${id} is an overlap, which only you can settle. Merge the two, or reword one.`;
  if (!gap) return `No suggestion has the id ${id}. discover usage --json lists them; give the same flags here.`;
  const steps = present([gap.snippet, ...(gap.scout?.install ?? [])]);
  return steps.length > 0 || gap.scout?.id
    ? [`${id} is for you to carry out. ${gap.candidate}`, ...steps].join(' ')
    : gap.candidate === NOTHING_TO_WRITE || gap.kind === 'error-pattern'
      ? `${id} has nothing to write. ${gap.candidate}`
      : `The project does not declare ${gap.subject}, and nothing is written from a transcript. Declare it, then try again.`;
}

/** What carrying out these suggestions would write. */
export async function planChange(system: System, analysis: UsageAnalysis, ids: string[]): Promise<UsageChange> {
  const [refusal] = present(ids.map((id) => whyNot(id, analysis)));
  if (refusal) throw new UserError(refusal);
  const { project, isOffLimits } = analysis;
  const guard = new Guard(system.files, project, isOffLimits);
  const remedies = present(analysis.gaps.map(({ id, remedy }) => ids.includes(id) && remedy));
  const edits = [
    ...present(analysis.bloat.map(({ id, edit }) => ids.includes(id) && edit)),
    ...remedies.flatMap((remedy) => (remedy.form === 'hook' ? stopHook(remedy.lines) : [])),
  ];
  const settings = edits.length > 0 ? contentOf(guard, LOCAL_SETTINGS) : undefined;
  const list = await toolListWith(
    system,
    analysis,
    remedies.filter((remedy) => remedy.form === 'skill'),
  );
  const changed = present([
    edits.length > 0 && { path: LOCAL_SETTINGS, before: settings, after: withEdits(settings, edits) },
    ...remedies.map((remedy) => {
      if (remedy.form === 'hook') return undefined;
      const { path, text } = skillFile(remedy);
      if (contentOf(guard, path)) throw new UserError(`${path} exists already. Rename its folder, then try again.`);
      return { path, before: undefined, after: Buffer.from(text) };
    }),
    list.file,
  ]);
  // A plugin goes off as a whole.
  const goesOff = analysis.bloat.filter(({ edit }) => edits.some((it) => JSON.stringify(it) === JSON.stringify(edit)));
  return {
    project,
    files: changed,
    diff: changed
      .flatMap(({ path, before, after }) => [path, ...diffOf(before ? decodeText(before) : '', decodeText(after))])
      .concat(list.notes),
    made: analysis.gaps.flatMap(({ id, remedy, procedure, subject }) =>
      remedy && ids.includes(id)
        ? `${procedure?.steps ?? subject} (made ${remedy.form === 'hook' ? 'a Stop hook' : `the skill ${remedy.name}`})`
        : [],
    ),
    settled: [...ids, ...goesOff.map(({ id }) => id)],
    savedTokens: sum(goesOff, ({ tokens }) => tokens),
  };
}

export async function applyChange(system: System, { project, files: changed, made }: UsageChange): Promise<void> {
  const { files, now } = system;
  const folder = backupFolder(files, project, BACKUPS);
  await underLock(files, folder, 'make the change', () => {
    const moved = changed.find(({ path, before }) => !isSame(contentOf(new Guard(files, project), path), before));
    if (moved) throw new UserError(`${moved.path} changed after it was read, so nothing was written. Try again.`);
    const backup = {
      date: now().toISOString(),
      files: changed.map(({ path, before, after }) => ({
        path,
        before: before?.toString('base64') ?? null,
        afterSha256: digest(after),
      })),
    };
    const contents = changed.map(({ path, after }) => ({ path: join(project, path), content: after }));
    withBackup(files, folder, backup, () => rewriteFiles(files, contents));
  });
  const accepted = made.map((procedure) => ({ procedure, verdict: 'proposed-accepted' as const }));
  await logProcedures(system, project, accepted).catch((error: unknown) => {
    throw error instanceof UserError ? new UserError(`The change was made, but not logged. ${error.message}`) : error;
  });
}

/** Takes back the newest change that is still in place, and returns its paths. */
export async function undoChange({ files }: System, project: string, isOffLimits?: PathTest): Promise<string[]> {
  const folder = backupFolder(files, project, BACKUPS);
  const guard = new Guard(files, project, isOffLimits);
  const nothing = new UserError('There is nothing to undo: no change by discover usage is in place in this project.');
  if (!files.stat(folder)) throw nothing;
  return underLock(files, folder, 'undo the last change', () => {
    for (const saved of backupPaths(files, folder)) {
      const inPlace = readBackup(new Guard(files, project), saved, BACKUP).files.flatMap(
        ({ path, before, afterSha256 }) => {
          const [now, content] = [contentOf(guard, path), before === null ? undefined : Buffer.from(before, 'base64')];
          if (isSame(now, content)) return [];
          if (now && digest(now) === afterSha256) return { path, content };
          throw new UserError(
            `${path} was edited since, and undoing would lose that. Take your edit back first, or change it by hand.`,
          );
        },
      );
      const restored = inPlace.flatMap(({ path, content }) => (content ? { path: join(project, path), content } : []));
      rewriteFiles(files, restored);
      for (const { path } of inPlace.filter(({ content }) => !content)) {
        files.remove(join(project, path));
        const parent = dirname(join(project, path));
        if (files.list(parent).length === 0) files.removeFolder(parent);
      }
      files.remove(saved);
      if (inPlace.length > 0) return inPlace.map(({ path }) => path);
    }
    throw nothing;
  });
}
