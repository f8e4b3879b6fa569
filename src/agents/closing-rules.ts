// The ways in which a project tells an agent what not to read, each turned into gitignore patterns.
import { ignorePatterns } from '../file-index/git-rules.ts';
import type { Pattern } from '../file-index/patterns.ts';
import { parseJson, parseToml } from '../text/formats.ts';
import { entriesAt, textAt, textsAt } from '../text/loose-data.ts';

/** A value of false reopens. */
export interface ClosingRule extends Pattern<boolean> {
  /** As the file spells it. */
  written: string;
}

/** `base` is the folder that the rules start from. Both folders have forward slashes and a closing one. */
export type ClosingSyntax = (text: string, folders: { base: string; home: string }) => ClosingRule[];

/** Nothing for a place outside `base`. */
function fromBase(absolute: string, base: string): string[] {
  if (absolute.startsWith('/**/')) return [absolute.slice(1)];
  return absolute.startsWith(base) ? [absolute.slice(base.length - 1)] : [];
}

/** Git would keep a tab at the end of a line, but nobody means it as part of a name. */
export const ignoreLines: ClosingSyntax = (text) =>
  ignorePatterns(text.replaceAll('\t', ' ')).map((rule) => ({
    ...rule,
    text: rule.text.replace(/^\.\//, '/'),
    written: rule.text,
  }));

/** `Read(…)` in `permissions.deny`. Two slashes start at the root of the disk, and one at the project. */
export const deniedReads: ClosingSyntax = (text, { base, home }) =>
  textsAt(parseJson(text), 'permissions', 'deny').flatMap((written) => {
    const [, negation, path] = /^Read\(\s*(!?)(.*\S)\s*\)$/.exec(written.trim()) ?? [];
    if (!path) return [];
    const absolute = path.startsWith('//') ? path.slice(1) : path.startsWith('~/') ? home + path.slice(2) : undefined;
    const patterns = absolute ? fromBase(absolute, base) : [path.replace(/^\.\//, '/')];
    return patterns.map((text) => ({ text, value: !negation, written }));
  });

/** OpenCode's `permission.read`, where a star crosses slashes and brackets are literal. */
export const readPermissions: ClosingSyntax = (text) =>
  entriesAt(parseJson(text), 'permission', 'read').map(([written, action]) => {
    const path = written.replaceAll('[', '\\[').replace(/\/\*$/, '/**');
    const text = path.startsWith('*') ? `**/${path.replace(/^\*+\//, '')}` : `/${path.replace(/^\.?\//, '')}`;
    return { text, value: action === 'deny', written };
  });

/** The paths in the permission profile that Codex starts with. */
export const profilePaths: ClosingSyntax = (text, { base }) => {
  const config = parseToml(text);
  const table = ['permissions', textAt(config, 'default_permissions') ?? '', 'filesystem'];
  const rules = [
    ...entriesAt(config, ...table).flatMap(([written, access]) =>
      fromBase(written, base).map((text) => ({ text, access, written })),
    ),
    ...entriesAt(config, ...table, ':workspace_roots').map(([written, access]) => ({
      text: `/${written.replace(/^\.\//, '')}`,
      access,
      written,
    })),
  ];
  return rules.map(({ access, ...rule }) => ({ ...rule, value: access === 'deny' || access === 'none' }));
};
