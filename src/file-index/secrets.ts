import { BUILT_IN, rowsOf } from '../knowledge/knowledge.ts';
import { matcher } from '../knowledge/names.ts';
import { words } from '../text/lists.ts';
import { nameOf, parentOf } from '../text/paths.ts';
import { extensionOf } from './tree.ts';

const ROWS = rowsOf(BUILT_IN, 'secrets');
const SECRET_EXTENSIONS = new Set(ROWS.flatMap(({ extensions = [] }) => extensions));
const SECRET_DOTFILE = matcher(
  ROWS.flatMap(({ dotFiles = [] }) => dotFiles),
  true,
);
const SECRET_DATA = matcher(
  ROWS.flatMap(({ dataFiles = [] }) => dataFiles),
  true,
);
const SECRET_FOLDER = matcher(
  ROWS.flatMap(({ folders = [] }) => folders),
  true,
);

const DATA_EXTENSIONS = new Set(['', ...words('json yml yaml toml ini txt cfg conf xml properties enc csv backup')]);
const HARMLESS =
  /(^|[._-])(example|sample|template|tmpl|dist|defaults|schema|pub)($|[._-])|^(readme|makefile|kconfig)/i;

/** Judged by name alone, so that the file never has to be opened. */
export function isSecretName(name: string, extension: string, folderName: string): boolean {
  const isSuspect =
    SECRET_EXTENSIONS.has(extension) ||
    (name.startsWith('.') && SECRET_DOTFILE.test(name)) ||
    (DATA_EXTENSIONS.has(extension) && (SECRET_DATA.test(name) || SECRET_FOLDER.test(folderName)));
  return isSuspect && !HARMLESS.test(name) && !name.startsWith('.gitk') && name !== '.gitignore';
}

/** Whether the file at a path, relative to the project and with forward slashes, is a likely secret. It need not exist. */
export function looksSecret(path: string): boolean {
  return isSecretName(nameOf(path), extensionOf(nameOf(path)), nameOf(parentOf(path)));
}
