// Why a packet's last try failed. It lies with the briefs, out of git, since it is true of one machine only.
import { dirname } from 'node:path';
import * as z from 'zod/mini';
import { attempt, type Files } from '../../system/files.ts';
import { replaceFiles } from '../../system/safe-writes.ts';
import { asJson } from '../../text/json.ts';
import { PACKETS } from '../../workspace/names.ts';
import type { Workspace } from '../../workspace/workspace.ts';

type Place = Pick<Workspace, 'pathOf'>;

const failure = z.object({ error: z.string() });

export const failurePath = (workspace: Place, id: string): string => workspace.pathOf(`${PACKETS}/failures/${id}.json`);

export function readFailure(files: Files, workspace: Place, id: string): string | undefined {
  const path = failurePath(workspace, id);
  return files.stat(path) && attempt(() => failure.parse(JSON.parse(String(files.readWhole(path, 2 ** 20)))).error);
}

export function writeFailure(files: Files, workspace: Place, id: string, error: string): void {
  const path = failurePath(workspace, id);
  files.makeFolder(dirname(path));
  replaceFiles(files, [{ path, content: asJson({ formatVersion: 1, error }) }]);
}
