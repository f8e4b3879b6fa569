import type { Exclusion } from '../decisions/decisions.ts';
import { gitignoreForms } from '../file-index/boundary.ts';
import type { Assessment } from '../inventory/assess.ts';
import { namedExclusions } from '../inventory/build.ts';
import { pathsOfExcludedTypes } from '../inventory/visible/excluded-types.ts';
import { absolutePath, type Target } from '../target/target.ts';
import { unique } from '../text/lists.ts';
import { isAbsolutePath } from '../text/paths.ts';

/** As Claude Code spells an absolute path: `//home/x`, or `//c/x` on Windows. */
function rooted(absolute: string): string {
  return `/${absolute.replace(/^([A-Za-z]):/, (_, drive: string) => `/${drive.toLowerCase()}`)}`;
}

/** In gitignore syntax, which deny rules use. */
function literalPattern(absolute: string): string {
  return rooted(absolute).replace(/[\\[\]*?]| $/g, '\\$&');
}

function fileRules(pattern: string): string[] {
  const whole = pattern.endsWith('/') ? `${pattern}**` : pattern;
  return [`Read(${whole})`, `Edit(${whole})`];
}

function pathRules(target: Target, path: string): string[] {
  return fileRules(literalPattern(absolutePath(target, path)));
}

/** A path may have been marked before it existed, or written by hand, so its closing slash may be wrong. */
function asItIsNow({ offLimits }: Assessment, path: string): string {
  const other = path.endsWith('/') ? path.slice(0, -1) : `${path}/`;
  return offLimits.paths.includes(other) ? other : path;
}

function globRules({ survey }: Assessment, glob: string): string[] {
  const addedTrees = survey.trees.slice(1);
  return gitignoreForms(glob).flatMap((form) => {
    if (isAbsolutePath(form) && addedTrees.some(({ location }) => form.startsWith(location)))
      return fileRules(rooted(form));
    const anchored = form.slice(0, -1).includes('/') ? form.replace(/^\//, '') : `**/${form}`;
    // A glob that matches at any depth holds in the added folders too.
    const locations = [
      survey.target.location,
      ...(anchored.startsWith('**/') ? addedTrees.map(({ location }) => location) : []),
    ];
    return locations.flatMap((location) => fileRules(literalPattern(location) + anchored));
  });
}

function portRules(port: string): string[] {
  return ['localhost', '127.0.0.1', '[::1]'].map((host) => `Bash(*${host}:${port}*)`);
}

function rulesFor(assessment: Assessment, { kind, item }: Exclusion): string[] {
  const { target } = assessment.survey;
  if (kind === 'path') return pathRules(target, asItIsNow(assessment, item));
  if (kind === 'glob') return globRules(assessment, item);
  if (kind === 'port') return portRules(item.slice('port:'.length));
  if (kind === 'url') return [`WebFetch(domain:${new URL(item).hostname})`];
  return item === 'git-history'
    ? [...pathRules(target, '.git/'), ...['log', 'show', 'blame'].map((command) => `Bash(git ${command} *)`)]
    : [];
}

/** Rules for `permissions.deny` in Claude Code's settings. */
export function denyRules(assessment: Assessment): string[] {
  return unique([
    ...namedExclusions(assessment).flatMap((exclusion) => rulesFor(assessment, exclusion)),
    ...pathsOfExcludedTypes(assessment).flatMap((path) => pathRules(assessment.survey.target, path)),
  ]);
}
