import { join } from 'node:path';
import * as z from 'zod/mini';
import { Guard } from '../../file-index/guard.ts';
import { causeOf, UserError } from '../../system/errors.ts';
import type { Files } from '../../system/files.ts';
import { replaceFiles } from '../../system/safe-writes.ts';
import { decodeText } from '../../text/decode.ts';
import { parseJson } from '../../text/formats.ts';
import { asJson } from '../../text/json.ts';
import { validated } from '../../text/validate.ts';
import { digest } from '../backups.ts';
import { changeState, stateFolder } from '../state.ts';

const ANSWERS_FILE = z.object({
  formatVersion: z.literal(1),
  answers: z.record(z.string(), z.enum(['kept', 'dismissed'])),
});

/** By suggestion id. */
export type Answers = Record<string, 'kept' | 'dismissed'>;

/** Hashed, so that a file with the answer in it says nothing of the history. */
export function suggestionId(...identity: string[]): string {
  return `usage-${digest(identity.join('\n')).slice(0, 12)}`;
}

const pathIn = (project: string): string => join(stateFolder(project), 'answers.json');

export function readAnswers(files: Files, project: string): Answers {
  try {
    const bytes = new Guard(files, project).whole(pathIn(project), 2 ** 22);
    return bytes ? validated(ANSWERS_FILE, parseJson(decodeText(bytes))).answers : {};
  } catch (error) {
    throw new UserError(`Cannot read ${pathIn(project)}: ${causeOf(error)}. Mend it, or remove it to be asked again.`);
  }
}

/** Lays changes over the saved answers, and returns them all. An undefined answer reopens its suggestion. */
export async function saveAnswers(files: Files, project: string, changes: Partial<Answers>): Promise<Answers> {
  if (Object.keys(changes).length === 0) return readAnswers(files, project);
  return changeState(files, project, () => {
    const answers = { ...readAnswers(files, project), ...changes };
    replaceFiles(files, [{ path: pathIn(project), content: asJson({ formatVersion: 1, answers }) }]);
    return readAnswers(files, project);
  });
}
