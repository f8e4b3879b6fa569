import type { Caller } from '../../command/caller.ts';
import { loadMasker, type Masker } from '../../masks/masks.ts';
import type { Plan } from '../../session/plan.ts';
import { planFromWorkspace } from '../../session/resurvey.ts';
import { sortedBy } from '../../text/lists.ts';
import type { WorkingCopy } from '../copy/register.ts';
import { type CopyEdit, CopyWork } from './copy-work.ts';
import { Journal } from './journal.ts';
import type { DiffOptions } from './options.ts';
import { hunkLines, hunksOf, patchOf } from './patch.ts';
import type { ChangedFile, DiffResult } from './results.ts';
import { masked } from './secrets.ts';
import { isExecutable, textOf, type Version } from './version.ts';
import { WITHHELD, type Withheld, Withholding } from './withheld.ts';

/** What these hold is not for a screen or a log. */
const UNSHOWN = new Set<Withheld | undefined>(['offLimits', 'secret', 'git']);

export interface Change {
  edit: CopyEdit;
  withheld: Withheld | undefined;
}

const kindOf = (version: Version): string =>
  version.isLink ? 'a link' : isExecutable(version) ? 'executable' : 'a plain file';

/** What was changed in a copy, as it stood when it was read. So what the user has reviewed is what is applied. */
export class Changes {
  readonly copy: WorkingCopy;
  readonly files: ChangedFile[];
  /** By path. */
  readonly all = new Map<string, Change>();
  private readonly diffs = new Map<string, string[]>();

  constructor(
    readonly plan: Plan,
    readonly masker: Masker,
    readonly work: CopyWork,
  ) {
    const { edits } = work;
    const withholding = new Withholding(plan);
    const going = new Set(edits.flatMap((edit) => (edit.after ? (edit.from?.location ?? []) : edit.location)));
    for (const edit of sortedBy(edits, ({ path }) => path))
      this.all.set(edit.path, { edit, withheld: edit.isStray ? 'stray' : withholding.ofEdit(edit, going) });
    this.copy = work.copy;
    this.files = [...this.all.values()].map((change) => this.describe(change));
  }

  /** Unified, with secrets masked. */
  diffOf = (path: string): string => (this.diffs.get(path) ?? []).join('\n');

  /** All that is not withheld, for `git apply`, and the files for which a mask spoils that. */
  patch(): { text: string; meetingSecrets: string[] } {
    const parts = [...this.all.values()].flatMap(({ edit, withheld }) =>
      withheld
        ? []
        : { path: edit.path, ...patchOf((edit.from ?? edit).place, edit.place, edit.before, this.shown(edit)) },
    );
    const meetingSecrets = parts.flatMap(({ path, meetsSecret }) => (meetsSecret ? path : []));
    return { text: parts.map(({ text }) => text).join(''), meetingSecrets };
  }

  /** An agent may have written a secret of its own. */
  private shown({ after, path }: CopyEdit): Version | undefined {
    return masked(this.masker, after, path);
  }

  private describe({ edit, withheld }: Change): ChangedFile {
    const { path, from, before, after } = edit;
    const texts = UNSHOWN.has(withheld)
      ? ['', '']
      : [before, this.shown(edit)].map((side) => (side ? textOf(side.bytes) : ''));
    const [oldText, newText] = texts;
    const isBinary = oldText === undefined || newText === undefined;
    const lines = isBinary ? [] : hunksOf(oldText, newText).flatMap(hunkLines);
    const isOfNewKind = after && kindOf(after) !== (before ? kindOf(before) : 'a plain file');
    this.diffs.set(path, isOfNewKind ? [`@@ now ${kindOf(after)} @@`, ...lines] : lines);
    const count = (sign: string): number => lines.filter((line) => line[0] === sign).length;
    return {
      path,
      status: from ? 'renamed' : !before ? 'added' : after ? 'changed' : 'deleted',
      ...(from && { from: from.path }),
      added: count('+'),
      removed: count('-'),
      isBinary,
      ...(withheld && { withheld: WITHHELD[withheld], mayAccept: withheld === 'settings' }),
    };
  }
}

/** It takes no survey. */
export async function changesIn(caller: Caller, options: DiffOptions): Promise<Changes> {
  const plan = await planFromWorkspace(caller, options);
  const masker = await loadMasker(plan.system);
  await new Journal(plan, plan.workspace, masker).recover();
  return new Changes(plan, masker, await CopyWork.read(plan, options.copy));
}

export function diffResult({ copy, files, diffOf }: Changes): DiffResult {
  return { formatVersion: 1, copy: copy.name, files: files.map((file) => ({ ...file, diff: diffOf(file.path) })) };
}

export async function diff(caller: Caller, options: DiffOptions): Promise<DiffResult> {
  return diffResult(await changesIn(caller, options));
}
