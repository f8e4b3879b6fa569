// What an apply replaced is kept masked. Its secrets come back from the project: from its files, from its history, or
// from the old file, which stays there when nothing else holds them.
import type { Masker } from '../../masks/masks.ts';
import { UserError } from '../../system/errors.ts';
import { attempt } from '../../system/files.ts';
import { GitError, gitText } from '../../system/git.ts';
import type { System } from '../../system/system.ts';
import type { Journal, Transaction } from './journal.ts';
import { type MergedWrite, Reconciliation } from './reconcile.ts';
import { masked, type Original, restoreSecrets, Secrets } from './secrets.ts';
import { type Edit, foldersAbove, LARGEST_FILE, type Spot, type Version, versionAt } from './version.ts';

export type Shape = Omit<Version, 'bytes'>;

/** What is known of one step, beside its bytes. */
export interface Trace {
  before?: Shape;
  after?: Shape;
  /** A commit whose version of the file holds the secrets that the apply took away. */
  commit?: string;
}

export function attach(
  attachments: Map<string, Buffer>,
  name: string,
  version: Version | undefined,
): Shape | undefined {
  if (version) attachments.set(name, version.bytes);
  return version && { mode: version.mode, isLink: version.isLink };
}

export function attached<Note>(
  journal: Journal<Note>,
  last: Transaction<Note>,
  name: string,
  shape: Shape | undefined,
): Version | undefined {
  const bytes = shape && journal.attachment(last, name);
  if (shape && !bytes)
    throw new UserError('The last apply cannot be taken back, as a part of its record is gone. Nothing was changed.');
  return shape && bytes && { ...shape, bytes };
}

async function gitSays(system: System, spot: Spot, args: (path: string) => string[]): Promise<string | undefined> {
  const folder =
    foldersAbove(spot).findLast((above) => system.files.stat(above)?.isDirectory()) ?? spot.root.slice(0, -1);
  return gitText(system, folder, args(`.${spot.location.slice(folder.length)}`)).catch((error) => {
    if (error instanceof GitError) return undefined;
    throw error;
  });
}

async function committed(system: System, spot: Spot, commit: string | undefined): Promise<Original[]> {
  const text = commit && (await gitSays(system, spot, (path) => ['cat-file', 'blob', `${commit}:${path}`]));
  return text ? [{ path: spot.path, bytes: Buffer.from(text, 'latin1') }] : [];
}

/** What it takes to undo these writes. It marks those whose old self must be set aside. */
export async function traceWrites(
  system: System,
  masker: Masker,
  writes: MergedWrite[],
): Promise<{ traces: Trace[]; attachments: Map<string, Buffer> }> {
  const attachments = new Map<string, Buffer>();
  const remaining = new Secrets(
    masker,
    writes.flatMap(({ after, path }) => (after && !after.isLink ? { path, bytes: after.bytes } : [])),
  );
  const traces: Trace[] = [];
  for (const [at, write] of writes.entries()) {
    const before = masked(masker, write.before, write.path);
    const trace: Trace = {
      before: attach(attachments, `${at}.old`, before),
      after: attach(attachments, `${at}.new`, masked(masker, write.merged, write.path)),
    };
    if (before && !remaining.restore(before.bytes)) {
      trace.commit = (await gitSays(system, write, () => ['rev-parse', '--verify', 'HEAD']))?.trim();
      write.isSetAside = !restoreSecrets(masker, before.bytes, await committed(system, write, trace.commit));
    }
    traces.push(trace);
  }
  return { traces, attachments };
}

/** The reverse of an apply, merged with whatever was edited since. */
export async function reverseOf<Note>(
  system: System,
  masker: Masker,
  journal: Journal<Note>,
  last: Transaction<Note>,
  traces: Trace[],
): Promise<Reconciliation> {
  const { files } = system;
  const secrets = new Secrets(masker);
  const edits: Edit[] = [];
  for (const [at, step] of last.steps.entries()) {
    const { path, location, root } = step;
    const { before, after, commit } = traces[at] ?? {};
    const now = versionAt(files, step);
    const aside = step.isSetAside && attempt(() => files.readWhole(journal.staged(last, at, 'old'), LARGEST_FILE));
    for (const original of aside ? [{ path, bytes: aside }] : await committed(system, step, commit))
      secrets.learn(original);
    const applied =
      journal.fingerprint(now) === step.after ? masked(masker, now, path) : attached(journal, last, `${at}.new`, after);
    edits.push({ path, location, root, before: applied, after: attached(journal, last, `${at}.old`, before) });
  }
  const reverse = new Reconciliation(system, masker, secrets);
  await reverse.run(edits, (folder) => last.made.includes(folder));
  return reverse;
}
