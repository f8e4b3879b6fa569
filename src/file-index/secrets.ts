import { words } from '../text/lists.ts';

const SECRET_EXTENSIONS = new Set(
  words('pem key p8 p12 pfx jks keystore ppk kdbx tfstate tfvars keytab ovpn secret env'),
);

// `secrets.py` is source code, so the names below count only on files that could hold plain data.
const DATA_EXTENSIONS = new Set(['', ...words('json yml yaml toml ini txt cfg conf xml properties enc csv backup')]);
const SECRET_DATA = new RegExp(
  [
    /^id_(rsa|dsa|ecdsa|ed25519)/,
    /(^|[._-])(secrets?|credentials?)(\.[\w-]+)*$/,
    /^(service[-_]?account.*\.json|client_secret.*|.*firebase-adminsdk.*|auth\.json|kubeconfig.*)$/,
    /^(passwords?|tokens?|api[-_]?keys?)\.txt$/,
    /\.tf(state|vars)\./,
  ]
    .map(({ source }) => source)
    .join('|'),
  'i',
);
const SECRET_DOTFILE =
  /^\.(env([._-].*)?|envrc|npmrc|pypirc|netrc|pgpass|htpasswd|git-credentials|dockercfg|dev\.vars|s3cfg|vault[-_](token|pass.*))$/i;
const SECRET_FOLDER = /^(\.ssh|\.aws|\.gnupg|\.kube|\.?secrets)$/i;
const HARMLESS =
  /(^|[._-])(example|sample|template|tmpl|dist|defaults|schema|pub)($|[._-])|^(readme|makefile|kconfig)/i;

/** Judged by name alone, so that the file never has to be opened. */
export function looksSecret(name: string, extension: string, folderName: string): boolean {
  const isSuspect =
    SECRET_EXTENSIONS.has(extension) ||
    (name.startsWith('.') && SECRET_DOTFILE.test(name)) ||
    (DATA_EXTENSIONS.has(extension) && (SECRET_DATA.test(name) || SECRET_FOLDER.test(folderName)));
  return isSuspect && !HARMLESS.test(name) && !name.startsWith('.gitk') && name !== '.gitignore';
}
