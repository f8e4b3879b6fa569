// What a target that is not a folder yet is called. Nothing here touches the disk or the network.
import { basename, dirname, join } from 'node:path';
import { ArgumentError } from '../system/errors.ts';
import { isForge, looksLikeUrl, repositoryId, withoutCredentials } from '../text/urls.ts';
import { type ForgePage, forgePage } from './forge-page.ts';

const ARCHIVE_FORMATS = {
  zip: /\.(zip|whl|nupkg|vsix)$/i,
  tar: /\.tar$/i,
  gzip: /\.(tar\.gz|tgz|crate)$/i,
  xz: /\.(tar\.xz|txz)$/i,
  zstd: /\.(tar\.zst|tzst)$/i,
  bzip2: /\.(tar\.bz2|tbz2)$/i,
  deb: /\.deb$/i,
};

export type ArchiveFormat = keyof typeof ARCHIVE_FORMATS;

interface Named {
  /** As it was given, without credentials. An archive's is its absolute path. */
  text: string;
  /** The same for every version and ref, but not for another folder of a repository. */
  identity: string;
  /** For its folder. */
  name: string;
}

export interface GitOrigin extends Named {
  kind: 'git';
  url: string;
  /** With the credentials that were typed. It is never stored or shown. */
  secretUrl: string;
  ref: string | undefined;
  /** The folder in it that is meant, or nothing for the whole. */
  within: string;
  /** What the address means if it is a forge's page. It may hold credentials, as `secretUrl` does. */
  page?: ForgePage;
}

export interface PackageOrigin extends Named {
  kind: 'npm' | 'pypi';
  package: string;
  version: string | undefined;
}

export type Origin = GitOrigin | PackageOrigin | (Named & { kind: 'archive' });

const PACKAGE_FORMS = {
  npm: /^((?:@[\w~-][\w.~-]*\/)?[\w~-][\w.~-]*)(?:@(\w[\w.+-]*))?$/,
  pypi: /^([a-z\d][\w.-]*)(?:(?:@|==)(\w[\w.+!-]*))?$/i,
};
const GIT_SCHEME = /^(git\+)?(https?|ssh|git|file):\/\//i;
/** `git@host:path`, or without a user where the rest can be nothing else. */
const SCP_LIKE = /^([\w.-]+@[\w.-]+:[^\s]+|[\w-][\w.-]+:[^\s:/][^\s:]*\/[^\s]+\.git(#.*)?)$/;
const VERSION_IN_NAME = /[-_.]v?\d+(\.\d+)+.*$/;

const folderName = (name: string): string =>
  name
    .replace(/[^\p{L}\p{N}._+-]+/gu, '-')
    .replace(/^[.-]+/, '')
    .slice(0, 80) || 'target';

export function archiveFormat(name: string): ArchiveFormat | undefined {
  return (Object.keys(ARCHIVE_FORMATS) as ArchiveFormat[]).find((format) => ARCHIVE_FORMATS[format].test(name));
}

/** Takes an absolute path. */
export function archiveOrigin(path: string): Origin {
  const format = archiveFormat(path);
  const name = basename(path)
    .replace(format ? ARCHIVE_FORMATS[format] : '', '')
    .replace(VERSION_IN_NAME, '');
  return {
    kind: 'archive',
    text: path,
    identity: `archive:${join(dirname(path), name)}`,
    name: folderName(name),
  };
}

function packageOrigin(kind: PackageOrigin['kind'], spelled: string): Origin {
  const [, name, version] = PACKAGE_FORMS[kind].exec(spelled) ?? [];
  if (!name || name.includes('..'))
    throw new ArgumentError(
      `That names no package. Write ${kind}:NAME, or ${kind}:NAME@VERSION with one exact version.`,
    );
  const identity = `${kind}:${kind === 'pypi' ? name.toLowerCase().replace(/[-_.]+/g, '-') : name}`;
  return { kind, package: name, version, text: `${kind}:${spelled}`, identity, name: folderName(basename(name)) };
}

/** An SSH user is part of the address, where a web user may be a token. */
function withoutLogin(url: string): string {
  if (/^https?:/i.test(url)) {
    const bare = withoutCredentials(url.replace(/(?<=:\/\/)[^/]*@/, ''));
    if (!bare) throw new ArgumentError('That is not a valid git URL. If it holds a password, percent-encode that.');
    return bare;
  }
  return url.replace(/^(\w+:\/\/[^/:@]*):[^/]*@/, '$1@');
}

export function gitOrigin(typed: string): GitOrigin {
  const [, address = '', fragment = ''] =
    /^((?:[^/]*\/\/[^/]*@)?[^#]*)(?:#(.*))?$/s.exec(typed.replace(/^git\+/i, '')) ?? [];
  const [ref = '', ...rest] = fragment.split(':');
  const folders = rest.join(':').split('/').filter(Boolean);
  if (folders.some((name) => /^\.(\.|git)?$|\\/i.test(name)))
    throw new ArgumentError('What follows #REF: in a git URL must be a folder within the repository.');
  const within = folders.join('/');
  const named = within ? `${ref}:${within}` : ref;
  if (ref && /^-|[\s~^:?*[\\]|\.\.|@\{/.test(ref))
    throw new ArgumentError('What follows # in a git URL must be a branch, a tag or a commit.');
  const url = withoutLogin(address);
  if (archiveFormat(url.replace(/\?.*/, '')))
    throw new ArgumentError(`${url} is an archive, not a repository. Download it, and give its path.`);
  const plain = url.replace(/\?.*/, '').replace(/(\/?\.git)?\/*$/, '');
  return {
    kind: 'git',
    url,
    secretUrl: address,
    ref: ref || undefined,
    within,
    page: /^git\+/i.test(typed) ? undefined : forgePage(address),
    text: named ? `${url}#${named}` : url,
    identity: ((!/^file:|:\d+\//i.test(url) && repositoryId(url)) || plain) + (within && `#:${within}`),
    name: folderName(plain.split(/[/:]/).at(-1) ?? ''),
  };
}

/** A git URL or a package. Undefined for anything else. */
export function remoteOrigin(typed: string): Origin | undefined {
  const text = typed.trim();
  const [, kind, spelled = ''] = /^(npm|pypi):(.*)$/s.exec(text) ?? [];
  if (kind === 'npm' || kind === 'pypi') return packageOrigin(kind, spelled);
  return GIT_SCHEME.test(text) || (!looksLikeUrl(text) && SCP_LIKE.test(text)) ? gitOrigin(text) : undefined;
}

/** Among web addresses, most are pages. Only these are surely a repository. */
export function isPlainlyRepository(url: string): boolean {
  const address = url
    .trim()
    .replace(/(?<=:\/\/)[^/]*@/, '')
    .replace(/#.*/, '')
    .replace(/\/$/, '');
  const id = repositoryId(address);
  return /\.git$/.test(address) || (isForge(id) && address.toLowerCase().replace(/^https?:\/\/(www\.)?/, '') === id);
}
