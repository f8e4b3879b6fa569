import { dirname, join } from 'node:path';
import { uniqueBy } from '../../text/lists.ts';
import { at } from '../../text/loose-data.ts';
import type { Catalog, CatalogEntry } from '../catalog/artifact.ts';
import type { ProjectFiles } from './project-files.ts';

export interface InstructionFile {
  /** Absolute. */
  file: string;
  /** The folder that it speaks of, which for a rule or a skill holds the agent's own folder. */
  folder: string;
  /** Its `@` imports are looked for beside it alone. */
  importsBeside: boolean;
}

/** These files speak of a project that does not exist yet, or are test data. */
const NOT_OURS = /(^|\/)(_*(fixtures?|templates?)_*|testdata|third[_-]party)\/|^\.\.\//;
const AGENT_FOLDER = /(^|\/)\.[^/]+\/.*/;

/** The files that speak of this project, each once. */
export function instructionFiles({ entries }: Catalog, { finder, root }: ProjectFiles): InstructionFile[] {
  // A skill that is published or installed from elsewhere speaks of any project.
  const isOwnSkill = ({ path, name, plugin, inner }: CatalogEntry): boolean =>
    AGENT_FOLDER.test(path) &&
    !plugin &&
    !at(finder.json(join(root, 'skills-lock.json')).content, 'skills', name) &&
    !/^license:/m.test(finder.text(inner.file).content);
  const own = entries.filter(
    (it) =>
      it.scope === 'project' &&
      !NOT_OURS.test(it.path) &&
      (it.kind === 'instructions' || it.kind === 'rule' || (it.kind === 'skill' && isOwnSkill(it))),
  );
  const isLink = ({ inner }: CatalogEntry): number => Number(finder.guard.files.linkTarget(inner.file) !== undefined);
  return uniqueBy(
    own.toSorted((a, b) => isLink(a) - isLink(b)),
    ({ inner }) => finder.real(inner.file),
  ).map(({ path, kind, inner }) => ({
    file: inner.file,
    folder: AGENT_FOLDER.test(path) ? join(root, path.replace(AGENT_FOLDER, '')) : dirname(inner.file),
    importsBeside: kind === 'instructions' && /(^|\/)(CLAUDE|GEMINI)[^/]*$/.test(path),
  }));
}
