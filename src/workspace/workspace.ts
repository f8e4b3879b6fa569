import { randomUUID } from 'node:crypto';
import { dirname, join, relative, resolve } from 'node:path';
import { type Decisions, hasDecisions, NO_DECISIONS } from '../decisions/decisions.ts';
import { exclude, keyOf, merge } from '../decisions/edits.ts';
import { formatDecisions, NewerFormatError, parseDecisions, type SavedDecisions } from '../decisions/file-format.ts';
import { linkTargetOf } from '../decisions/items.ts';
import { readSavedItem, withPortableItems } from '../decisions/saved-items.ts';
import { isInside } from '../file-index/guard.ts';
import { findWorkTree } from '../file-index/repository.ts';
import { causeOf, UserError } from '../system/errors.ts';
import { attempt, realPathOf } from '../system/files.ts';
import { backUp, draftPath, replaceFiles, withLock } from '../system/safe-writes.ts';
import type { System } from '../system/system.ts';
import { forwardSlashes, originAt, savedOrigin, type Target } from '../target/target.ts';
import { decodeOrRefuse, decodeText } from '../text/decode.ts';
import { parseJson } from '../text/formats.ts';
import { DERIVED, DERIVED_RECORD } from './derived/record.ts';
import { FINDINGS, FINDINGS_MARK } from './findings.ts';
import {
  GITIGNORE,
  gitignoreWithOurs,
  hasOurGitignore,
  LOCAL_STATE,
  type LocalState,
  readLocalState,
} from './local-state.ts';
import { PACKET_RECORD, PACKETS } from './names.ts';
import { PIPELINE_FILES, suitsPipeline } from './pipeline-files.ts';
import { editedAmong, INVENTORY_JSON, MARKDOWN, OUTPUTS, type OutputName, SETTINGS, sealed, sealOf } from './seal.ts';

export const DECISIONS = 'decisions.json';
const LOCK = '.discover.lock';
const LARGEST_FILE = 400 * 2 ** 20;

/** One that is only consulted may as well belong to another target. */
export type WorkspaceUse = 'write' | 'read' | 'consult';

/** The folder that holds one target's inventory and decisions. Opening it writes nothing. */
export class Workspace {
  readonly folder: string;
  /** Things to tell the user, gathered while opening and saving. */
  readonly notices: string[] = [];
  /** As they are on the disk. */
  decisions: Decisions;
  /** The target's own `workspace/`, when this is another one. Its exclusions hold here too. */
  readonly targetsOwn: Workspace | undefined;
  private isForeign = false;
  private decisionsText: string | undefined;

  constructor(
    readonly system: System,
    folder: string,
    private readonly target: Target,
    private readonly use: WorkspaceUse,
  ) {
    this.folder = realPathOf(system.files, folder);
    this.decisions = this.readDecisions();
    if (use === 'write') this.checkWritable();
    this.targetsOwn = this.openTargetsOwn();
  }

  private openTargetsOwn(): Workspace | undefined {
    const { system, target } = this;
    const folder = realPathOf(system.files, join(target.path, 'workspace'));
    const path = join(folder, DECISIONS);
    if (target.onlyFile || folder === this.folder || !system.files.stat(path)?.isFile()) return undefined;
    // A project may have a file of its own by this name. One of ours that is broken stops the run.
    const text = attempt(() => decodeText(system.files.readWhole(path, LARGEST_FILE) ?? Buffer.of()));
    if (text !== undefined && !text.includes('exclusions')) return undefined;
    const own = new Workspace(system, folder, { ...target, origin: undefined }, 'consult');
    return own.isForeign ? undefined : own;
  }

  /** The target's relative path, if the workspace lies in it and so travels with it. */
  get wayToTarget(): string | undefined {
    const { origin, path } = this.target;
    return origin || !isInside(this.folder, path) ? undefined : forwardSlashes(relative(this.folder, path)) || '.';
  }

  /** What the exclusions matched at the last survey of this very checkout. */
  get localMatches(): LocalState['matches'] {
    const state = readLocalState(this.system.files, this.folder);
    return state?.target === this.target.path ? state.matches : undefined;
  }

  isEdited(name: OutputName): boolean {
    return this.editedFiles().some(([edited]) => edited === name);
  }

  /** What a scan must pass over, so that we never count our own output. */
  get ownFiles(): string[] {
    const written = [
      ...OUTPUTS,
      DECISIONS,
      LOCAL_STATE,
      ...(hasOurGitignore(this.system.files, this.folder) ? [GITIGNORE] : []),
    ].map((name) => this.pathOf(name));
    const backups = this.system.files.stat(join(this.backupFolder, '.gitignore')) ? [this.backupFolder] : [];
    const findings = this.system.files.stat(this.pathOf(FINDINGS_MARK)) ? [this.pathOf(FINDINGS)] : [];
    const packets = this.has(PACKET_RECORD) ? [this.pathOf(PACKETS)] : [];
    const isShared = suitsPipeline(this.system.files, this.folder, this.target.path);
    const ofPipeline = isShared ? PIPELINE_FILES.map((name) => this.pathOf(name)) : [];
    return [
      ...(this.targetsOwn?.ownFiles ?? []),
      ...ofPipeline,
      ...written,
      ...written.map(draftPath),
      this.pathOf(LOCK),
      ...backups,
      ...findings,
      ...packets,
      ...(this.has(DERIVED_RECORD) ? [this.pathOf(DERIVED)] : []),
    ];
  }

  /** Ours ignores itself in git, which must not happen to a `backups/` of the user's own. */
  get backupFolder(): string {
    const { files } = this.system;
    const usual = this.pathOf('backups');
    const isFree =
      !files.stat(usual) || attempt(() => files.list(usual))?.every(({ name }) => name === draftPath('.gitignore'));
    const isOurs = isFree || files.stat(join(usual, '.gitignore'))?.size === '*\n'.length;
    return isOurs && !files.linkTarget(usual) ? usual : this.pathOf('discover-backups');
  }

  has(name: string): boolean {
    return this.system.files.stat(this.pathOf(name)) !== undefined;
  }

  savedJson(name: OutputName): unknown {
    const bytes = this.isForeign ? undefined : attempt(() => this.read(name));
    return bytes && attempt(() => parseJson(decodeText(bytes)));
  }

  pathOf(name: string): string {
    return join(this.folder, name);
  }

  /** The saved `inventory.json`, of whatever release. Undefined when this target has none that can be read. */
  savedInventory(): unknown {
    return this.savedJson(INVENTORY_JSON);
  }

  /** Finds out now, before any question is asked, whether saving would fail. */
  private checkWritable(): void {
    const { files } = this.system;
    let existing = this.folder;
    while (!files.stat(existing) && dirname(existing) !== existing) existing = dirname(existing);
    try {
      if (!files.stat(existing)?.isDirectory()) throw new Error(`${existing} is a file`);
      // Permissions do not tell the whole story, on a read-only or virtual file system above all.
      const probe = join(existing, `.discover-probe-${randomUUID()}`);
      files.createQuickly(probe, '');
      files.remove(probe);
      const blocked = OUTPUTS.find((name) => files.stat(this.pathOf(name))?.isFile() === false);
      if (blocked) throw new Error(`${blocked} in it is not a file`);
    } catch (error) {
      throw this.cannotWrite(error);
    }
  }

  /** Saves the decisions and leaves the inventory as it is. */
  async saveDecisions(decisions: Decisions): Promise<void> {
    await this.save(decisions, () => ({}));
  }

  /** Saves the decisions, merged with any that another run saved meanwhile, and the files that `render` makes of them. */
  async save<Result extends { outputs?: Map<OutputName, string>; matches?: LocalState['matches'] }>(
    decisions: Decisions,
    render: (merged: Decisions) => Result,
  ): Promise<Result> {
    const { files } = this.system;
    try {
      files.makeFolder(this.folder);
      // A link is written through, but only once what it leads to has been read as this target's decisions.
      const path = realPathOf(files, this.pathOf(DECISIONS));
      return await withLock(files, join(dirname(path), LOCK), (confirmLock) => {
        // A run that stalled and lost the lock must not put its draft in place after we have read.
        files.remove(draftPath(path));
        const merged = merge(this.decisions, decisions, this.readDecisions());
        const result = render(merged);
        const mayBeCommitted = this.wayToTarget !== undefined || Boolean(findWorkTree(files, this.folder));
        const outputs = result.outputs && sealed(result.outputs, mayBeCommitted ? [INVENTORY_JSON, MARKDOWN] : OUTPUTS);
        const local: LocalState | undefined =
          mayBeCommitted && outputs?.has(SETTINGS)
            ? { target: this.target.path, seal: sealOf(outputs, [SETTINGS]), matches: result.matches }
            : undefined;
        const replacesOutputs = outputs !== undefined || this.isForeign;
        if (replacesOutputs) this.backUpEdits();
        const { origin, path: place } = this.target;
        const target = origin ? savedOrigin(this.folder, origin) : forwardSlashes(relative(this.folder, place)) || '.';
        const portable = withPortableItems(this.system, this.target, merged);
        const content = formatDecisions({ target, decisions: portable }, this.decisionsText);
        const mode = files.stat(path)?.mode;
        replaceFiles(
          files,
          [
            // The decisions go first: they are the one thing that another scan cannot make again.
            ...(content === this.decisionsText ? [] : [{ path, content, mode: mode && mode & 0o777 }]),
            ...(local ? gitignoreWithOurs(files, this.folder) : []),
            ...(local ? [{ path: this.pathOf(LOCAL_STATE), content: JSON.stringify(local) }] : []),
            ...[...(outputs ?? [])].map(([name, content]) => ({ path: this.pathOf(name), content })),
          ],
          confirmLock,
        );
        if (replacesOutputs) for (const name of OUTPUTS) if (!outputs?.has(name)) files.remove(this.pathOf(name));
        if (replacesOutputs && !local) files.remove(this.pathOf(LOCAL_STATE));
        this.decisions = merged;
        return result;
      });
    } catch (error) {
      throw error instanceof UserError ? error : this.cannotWrite(error);
    }
  }

  private cannotWrite(error: unknown): UserError {
    return new UserError(
      (option) =>
        `Cannot write to the workspace ${this.folder}: ${causeOf(error)}. Mend that, or choose another folder with ${option('workspace')}.`,
    );
  }

  private read(name: string): Buffer | undefined {
    return this.system.files.readWhole(this.pathOf(name), LARGEST_FILE);
  }

  private editedFiles(): [OutputName, Buffer][] {
    const found = OUTPUTS.flatMap((name): [OutputName, Buffer][] => {
      const bytes = this.read(name);
      return bytes ? [[name, bytes]] : [];
    });
    const draft = attempt(() => this.read(draftPath(MARKDOWN)));
    const edited = editedAmong(new Map(found), draft, readLocalState(this.system.files, this.folder)?.seal);
    return found.filter(([name]) => edited.includes(name));
  }

  /** Keeps a file's bytes where neither git nor an agent looks. Returns their path. */
  backUp(name: string, bytes: Buffer): string {
    return backUp(this.system.files, this.backupFolder, name, bytes, this.system.now());
  }

  private backUpEdits(): void {
    for (const [name, bytes] of this.editedFiles()) {
      const copy = this.backUp(name, bytes);
      this.notices.push(`${name} was not as discover left it. Its old text is in ${copy}`);
    }
  }

  private parseSaved(): SavedDecisions | undefined {
    try {
      const bytes = this.read(DECISIONS);
      const link = this.system.files.linkTarget(this.pathOf(DECISIONS));
      if (link && !bytes) throw new Error(`it is a link to ${link}, which is not there`);
      this.decisionsText = bytes && decodeOrRefuse(bytes);
      if (this.decisionsText === undefined) return undefined;
      return parseDecisions(this.decisionsText, (item, added) => readSavedItem(this.system, this.target, item, added));
    } catch (error) {
      const wayOut =
        error instanceof NewerFormatError ? 'Upgrade discover' : 'Mend the file, or delete it to start afresh';
      const cause = causeOf(error).replace(/\.$/, '');
      throw new UserError(
        `Cannot use ${this.pathOf(DECISIONS)}: ${cause}. It may hold exclusions, so nothing was written. ${wayOut}.`,
      );
    }
  }

  private readDecisions(): Decisions {
    const saved = this.parseSaved();
    const { files } = this.system;
    const origin = saved && attempt(() => originAt(files, this.folder, saved.target));
    const owner = origin?.text ?? (saved && resolve(this.folder, saved.target));
    const wasForeign = this.isForeign;
    this.isForeign =
      owner !== undefined &&
      (origin?.identity ?? realPathOf(files, owner)) !== (this.target.origin?.identity ?? this.target.path);
    if (!saved) return NO_DECISIONS;
    if (!this.isForeign) return this.withLinkTargets(saved.decisions);
    const isLinked = this.system.files.linkTarget(this.pathOf(DECISIONS)) !== undefined;
    const holds = isLinked || hasDecisions(saved.decisions) ? 'decisions' : this.editedFiles().length > 0 && 'edits';
    if (holds && this.use !== 'consult') {
      throw new UserError(
        (option) =>
          `The workspace ${this.folder} holds ${holds} for another target, ${owner}. Choose another folder with ${option('workspace')}. If the project has only moved, correct "target" in ${DECISIONS}.`,
      );
    }
    if (!wasForeign && this.use !== 'consult')
      this.notices.push(
        `The workspace was last used for another target, ${owner}. It holds no decisions or edits, so it is reused.`,
      );
    return NO_DECISIONS;
  }

  private withLinkTargets(decisions: Decisions): Decisions {
    const known = new Set(decisions.exclusions.map(keyOf));
    const targets = decisions.exclusions.flatMap((exclusion) => linkTargetOf(this.system, this.target, exclusion));
    return exclude(decisions, ...targets.filter((exclusion) => !known.has(keyOf(exclusion))));
  }
}
