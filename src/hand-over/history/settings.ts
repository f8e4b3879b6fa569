// What makes git behave in a copy as it does in the original. Text here has a character for each byte.
import { pathFromGit } from '../../survey/git/changes.ts';
import type { GitReader } from './original.ts';

/** None of these names a program, a file or a login. Signing would run a program, so it is off. */
const HARMLESS = new RegExp(
  `^(${[
    '(user|author|committer)\\.(name|email)',
    'core\\.(autocrlf|eol|safecrlf|filemode|symlinks|ignorecase|precomposeunicode|longpaths|quotepath|whitespace|commentchar)',
    'i18n\\.(commit|logoutput)encoding',
    'status\\.(showuntrackedfiles|renames)',
    'diff\\.(algorithm|renames)',
    'merge\\.(conflictstyle|ff|renormalize)',
    'rebase\\.(autostash|autosquash)',
  ].join('|')})$`,
);

/** The settings that hold there, the user's own included. */
export async function settingsIn(repository: Pick<GitReader, 'text'>): Promise<Map<string, string>> {
  const listed = await repository.text(['config', '--list', '-z']);
  return new Map(
    [...listed.matchAll(/([^\n\0]+)(?:\n([^\0]*))?\0/g)].map(([, key = '', value = 'true']) => [key, value]),
  );
}

export function configFor(settings: Map<string, string>, platform: string): string {
  const carried = new Map([
    ['core.bare', 'false'],
    ['core.filemode', String(platform !== 'win32')],
    ['commit.gpgsign', 'false'],
    ['tag.gpgsign', 'false'],
    ...[...settings].filter(([key]) => HARMLESS.test(key)),
  ]);
  const lines = [...carried].map(([key, value]) => {
    const [section, name] = key.split('.');
    return `[${section}]\n\t${name} = "${value.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"\n`;
  });
  return lines.join('');
}

const OUR_PLACES = ['/.discover/', '/_added/', '/_derived/'];

/** Git in the copy passes over what is ours, over `places`, and over what the user's own `rules` name. */
export function excludesFor(places: string[], rules: string[], isOffLimits: (path: string) => boolean): string {
  const tellsOfClosed = (rule: string): boolean => {
    const path = pathFromGit(rule).replace(/^[!/]+|\/?\**$/g, '');
    return isOffLimits(path) || isOffLimits(`${path}/`);
  };
  // A rule such as `*` would hide the agent's new files.
  const own = rules.filter((rule) => /^[^#]/.test(rule) && /[^*/\s]/.test(rule) && !tellsOfClosed(rule));
  const named = places.map((place) => `/${place.replace(/[\\*?[ ]/g, '\\$&').replaceAll('\n', '?')}`);
  return [...OUR_PLACES, 'node_modules/', ...own, ...named].map((line) => `${line}\n`).join('');
}
