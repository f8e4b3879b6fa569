import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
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
import { counted } from '../../text/wording.ts';
import type { Workspace } from '../workspace.ts';
import { withoutBuildFolder } from './build-folder.ts';
import { Draft, safePlace } from './draft.ts';
import { MAKERS, type RecoveredFile } from './makers.ts';
import { Namesakes } from './namesakes.ts';
import { backUpEdits, DERIVED, DERIVED_RECORD, writeRecord } from './record.ts';

export interface Skipped {
  kind: DerivedKind;
  from: string;
  reason: string;
  /** For you to run in the target's folder, where an outside tool can make it. */
  command?: string;
}

const DRAFT = '.draft-';

interface Run {
  files: Files;
  assessment: Assessment;
  draft: Draft;
  namesakes: Namesakes;
  skipped: Skipped[];
}

const isDiskFault = (error: unknown): boolean => /^E(NOSPC|DQUOT|ROFS)$/.test(errorCode(error) ?? '');

function isInTarget({ files, assessment }: Run, { original, mayBe = [], content }: RecoveredFile): boolean {
  const isSame = (path: string): boolean | undefined =>
    original.endsWith(`/${path}`) &&
    attempt(() => files.readWhole(absolutePath(assessment.target, path), content.length)?.equals(content));
  return assessment.files.file(original) !== undefined || mayBe.some(isSame);
}

async function makeOne(run: Run, kind: MadeSource['kind'], from: string): Promise<MadeSource> {
  const { files, assessment, draft, namesakes, skipped } = run;
  const { folder, largest, make } = MAKERS[kind];
  const { target, offLimits, addedLocations } = assessment;
  const listed = namesakes.addTo(make(from, files.readWhole(absolutePath(target, from), largest) ?? Buffer.of()));
  const pieces = withoutBuildFolder(listed, assessment).filter(({ isListedOnly }) => !isListedOnly);
  const open = pieces.filter(
    (piece) =>
      !isMadeFromOffLimits(offLimits.boundary, from, piece) && !looksSecret(piece.original.replace(/^(\.\.\/)+/, '')),
  );
  if (open.length === 0) throw new Error('it holds nothing that may be read');
  if (kind === 'source-map' && open.length < pieces.length) {
    const reason = `${counted(pieces.length - open.length, 'source')} left out, as what may be off-limits or a secret`;
    skipped.push({ kind, from, reason });
  }
  const wanted = open.filter((piece) => kind !== 'source-map' || !isInTarget(run, piece));
  if (wanted.length === 0) throw new Error('its sources are in the target already');
  const added = (isAbsolutePath(from) && addedLocations.find((location) => from.startsWith(location))) || undefined;
  const placeOf = ({ original, isThirdParty }: RecoveredFile): string => {
    const path = added && original.startsWith(added) ? `${nameOf(added)}/${original.slice(added.length)}` : original;
    return `${isThirdParty ? 'third-party' : folder}/${safePlace(path)}`;
  };
  for (const piece of wanted) draft.reserveFolder(placeOf(piece));
  const made = new Map<string, MadeFile>();
  for (const piece of wanted) {
    try {
      const file = await draft.put(placeOf(piece), piece);
      made.set(file.place, file);
    } catch (error) {
      if (isDiskFault(error)) throw error;
      skipped.push({ kind, from, reason: `${nameOf(placeOf(piece))} cannot be written: ${causeOf(error)}` });
    }
  }
  return { kind, from, files: [...made.values()] };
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
  const run = { files, assessment, draft, namesakes: new Namesakes(files, assessment), skipped };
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
        made.push(await makeOne(run, kind, path));
      } catch (error) {
        if (isDiskFault(error)) throw error;
        skipped.push({ kind, from: path, reason: causeOf(error) });
      }
    }
    backUpEdits(files, workspace);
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
