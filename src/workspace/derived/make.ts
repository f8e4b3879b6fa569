import { createHash, randomUUID } from 'node:crypto';
import { dirname, join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { looksSecret } from '../../file-index/secrets.ts';
import type { Assessment } from '../../inventory/assess.ts';
import type { DerivedKind, DerivedSource } from '../../inventory/derived.ts';
import { isMakeable } from '../../inventory/derived.ts';
import { isMadeFromOffLimits } from '../../inventory/visible/made.ts';
import type { MadeFile, MadeSource } from '../../survey/made.ts';
import { causeOf, errorCode, UserError } from '../../system/errors.ts';
import { attempt, type Files } from '../../system/files.ts';
import { makeIgnoredFolder } from '../../system/safe-writes.ts';
import type { FetchControls } from '../../target/fetch-cache.ts';
import { absolutePath } from '../../target/target.ts';
import { isAbsolutePath, nameOf } from '../../text/paths.ts';
import { redactFile } from '../../text/secrets/redact.ts';
import type { Workspace } from '../workspace.ts';
import { MAKERS, type RecoveredFile } from './makers.ts';
import { DERIVED, DERIVED_RECORD, writeRecord } from './record.ts';

export interface Skipped {
  kind: DerivedKind;
  from: string;
  reason: string;
  /** For you to run in the target's folder, where an outside tool can make it. */
  command?: string;
}

const DRAFT = '.draft-';

/** Any name becomes one that stays in its folder, and that every file system takes. */
function safePlace(path: string): string {
  const parts = path.split(/[/\\]/).filter((part) => !/^\.{0,2}$/.test(part));
  return (
    parts
      .map((part) =>
        part
          .replace(/[\p{Cc}<>:"|?*]/gu, '_')
          .replace(/^\.git$/i, '_git')
          .slice(-120),
      )
      .join('/') || 'unnamed'
  );
}

/** One run's files. Maps often share sources, and now and then give one name to different texts. */
class Draft {
  private readonly digests = new Map<string, string>();

  constructor(
    private readonly files: Files,
    readonly folder: string,
  ) {}

  async put(wanted: string, { original, content, isThirdParty }: RecoveredFile): Promise<MadeFile> {
    const digest = createHash('sha256').update(content).digest('hex');
    let place = wanted;
    for (let copy = 2; (this.digests.get(place.toLowerCase()) ?? digest) !== digest; copy++)
      place = wanted.replace(/(\.[^./]+)?$/, `~${copy}$1`);
    this.digests.set(place.toLowerCase(), digest);
    this.files.makeFolder(dirname(join(this.folder, place)));
    const redacted = redactFile(Buffer.from(content));
    await this.files.writeFrom(join(this.folder, place), [redacted]);
    return { place, bytes: redacted.length, original, ...(isThirdParty && { isThirdParty }) };
  }
}

async function makeOne(
  files: Files,
  assessment: Assessment,
  draft: Draft,
  kind: MadeSource['kind'],
  from: string,
): Promise<MadeSource> {
  const { folder, largest, make } = MAKERS[kind];
  const { target, offLimits, addedLocations } = assessment;
  const pieces = make(from, files.readWhole(absolutePath(target, from), largest) ?? Buffer.of());
  const open = pieces.filter(
    ({ original }) =>
      !isMadeFromOffLimits(offLimits.boundary, from, original) && !looksSecret(original.replace(/^(\.\.\/)+/, '')),
  );
  const wanted = open.filter(({ original }) => kind !== 'source-map' || !assessment.files.file(original));
  if (wanted.length === 0)
    throw new Error(open.length > 0 ? 'its sources are in the target already' : 'it holds nothing that may be read');
  const added = (isAbsolutePath(from) && addedLocations.find((location) => from.startsWith(location))) || undefined;
  const made: MadeFile[] = [];
  for (const piece of wanted) {
    const path =
      added && piece.original.startsWith(added)
        ? `${nameOf(added)}/${piece.original.slice(added.length)}`
        : piece.original;
    made.push(await draft.put(`${piece.isThirdParty ? 'third-party' : folder}/${safePlace(path)}`, piece));
  }
  return { kind, from, files: made };
}

function needsMore({ kind, path, tool, method, command }: DerivedSource): Skipped {
  const reason =
    kind === 'source-map'
      ? 'it holds no sources'
      : tool
        ? `it takes ${tool}`
        : `it takes ${method.replace(/^./, (first) => first.toLowerCase())}`;
  return { kind, from: path, reason, command };
}

/** Makes afresh all that is lossless and needs no outside tool. The last run's files stay until these are whole. */
export async function makeDerived(
  files: Files,
  workspace: Workspace,
  assessment: Assessment,
  { signal, showProgress }: FetchControls,
): Promise<{ made: MadeSource[]; skipped: Skipped[] }> {
  const folder = workspace.pathOf(DERIVED);
  const isOthers =
    !workspace.has(DERIVED_RECORD) && attempt(() => files.list(folder))?.some(({ name }) => !name.startsWith('.'));
  if (isOthers || files.linkTarget(folder))
    throw new UserError(`${folder} is not a folder that discover made. Move it away, or choose another workspace.`);
  const made: MadeSource[] = [];
  const skipped = assessment.derived.filter((source) => !isMakeable(source)).map(needsMore);
  const sources = assessment.derived.filter(isMakeable);
  if (sources.length === 0 && !workspace.has(DERIVED_RECORD)) return { made, skipped };
  const draft = new Draft(files, join(folder, DRAFT + randomUUID()));
  const clear = (): void => files.removeTree(draft.folder);
  process.on('exit', clear);
  try {
    makeIgnoredFolder(files, folder);
    if (!workspace.has(DERIVED_RECORD)) writeRecord(files, folder, assessment.target, []);
    for (const { kind, path } of sources) {
      showProgress?.(`Deriving from ${path}`);
      await setImmediate();
      signal?.throwIfAborted();
      try {
        made.push(await makeOne(files, assessment, draft, kind, path));
      } catch (error) {
        if (/^E(NOSPC|DQUOT|ROFS)$/.test(errorCode(error) ?? '')) throw error;
        skipped.push({ kind, from: path, reason: causeOf(error) });
      }
    }
    writeRecord(files, folder, assessment.target, []);
    for (const name of ['third-party', ...Object.values(MAKERS).map((maker) => maker.folder)]) {
      files.removeTree(join(folder, name));
      if (files.stat(join(draft.folder, name))) files.rename(join(draft.folder, name), join(folder, name));
    }
    writeRecord(files, folder, assessment.target, made);
    return { made, skipped };
  } catch (error) {
    if (!errorCode(error) || signal?.aborted) throw error;
    throw new UserError(`Cannot write the derived sources in ${folder}: ${causeOf(error)}. Mend that, and try again.`);
  } finally {
    process.off('exit', clear);
    clear();
    showProgress?.('');
  }
}
