import { basename, join } from 'node:path';
import { isCallable } from '../../agents/artifact-kinds.ts';
import { attempt } from '../../system/files.ts';
import { parseJson } from '../../text/formats.ts';
import { groupBy, unique, words } from '../../text/lists.ts';
import { entriesAt, textAt, textsAt } from '../../text/loose-data.ts';
import { wildcardSources } from '../../text/wildcard.ts';
import { stateFolder } from '../state.ts';
import { type CatalogEntry, PROJECT_SPECIFIC, UNIVERSAL } from './artifact.ts';
import type { ArtifactFinder } from './finder.ts';

const TOML_NAME = /^\[(?:project|package|tool\.poetry)\]\n(?:(?!\[).*\n)*?name *= *["']([^"'\n]+)/m;
/** Where a project states its name. JSON needs no pattern. */
const MANIFESTS: [file: string, name?: RegExp][] = [
  ['package.json'],
  ['pyproject.toml', TOML_NAME],
  ['Cargo.toml', TOML_NAME],
  ['go.mod', /^module +(\S+?)(?:\/v\d+)?$/m],
  ['composer.json'],
  ['pubspec.yaml', /^name: *["']?([\w-]+)/m],
  ['.claude-plugin/plugin.json'],
];
/** First words that say how or how much, and not what about. Names share them by chance. */
const SAY_NOTHING = new Set(
  words(`multi mono cross auto semi sub super ultra micro mini meta pre post re un de non anti co inter intra over
    quick fast slow deep full smart simple easy basic advanced best better good clean safe big small long short high low
    new old next last first one two all any my our the no not self real daily weekly general common custom extra
    get set add make create update remove delete show list run do use using go start stop open close find check fix
    generate gen write read load save apply try ask how what why when to in on for with`),
);
const GROUPS_FORM = 'Write each group as a list of names, as in {"Payments": ["stripe-*", "refund"]}.';

function projectNameOf(finder: ArtifactFinder, project: string): string {
  for (const [name, pattern] of MANIFESTS) {
    const file = join(project, name);
    if (!finder.has(file)) continue;
    const { content } = finder.text(file);
    const stated = pattern
      ? pattern.exec(content)?.[1]
      : textAt(
          attempt(() => parseJson(content)),
          'name',
        );
    if (stated) return basename(stated);
  }
  return basename(project);
}

/** A prefix or a configured name that would get the same title as a built-in group is that group. */
function groupNamed(name: string): string {
  if (/^project([- ]specific)?$/i.test(name)) return PROJECT_SPECIFIC;
  return name.toLowerCase() === UNIVERSAL ? UNIVERSAL : name;
}

function configuredGroups(finder: ArtifactFinder, project: string): { group: string; patterns: RegExp[] }[] {
  const file = join(stateFolder(project), 'groups.json');
  const { content, problem } = finder.json(file);
  for (const known of finder.unknown)
    if (problem && !finder.guard.refused.has(file) && known.subject === finder.shown(file))
      known.reason += ` ${GROUPS_FORM}`;
  return entriesAt(content).flatMap(([group, members]) => {
    const names = textsAt(members);
    if (!group.trim() || names.length !== (Array.isArray(members) ? members.length : 1))
      finder.note(file, `The group "${group}" is not a named list of names. ${GROUPS_FORM}`);
    const sources = names.map((name) => wildcardSources(name.replace(/^\//, '')).name);
    return group.trim()
      ? { group: groupNamed(group.trim()), patterns: sources.map((source) => new RegExp(`^${source}$`, 'i')) }
      : [];
  });
}

function spaced(text: string): string {
  return ` ${text
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim()} `;
}

/** A project may be named by an everyday word, so in prose that word counts only as a proper noun. */
function isNamedIn(description: string, project: string): boolean {
  const text = spaced(description);
  if (!text.includes(project)) return false;
  const word = project.trim();
  if (
    word.includes(' ') ||
    ['project', 'repo', 'repository', 'codebase'].some((noun) => text.includes(`${project}${noun} `))
  )
    return true;
  return (
    description.match(/(?<=[\p{Ll},] )\p{Lu}[\p{L}\p{N}]*/gu)?.some((noun) => noun.toLowerCase() === word) ?? false
  );
}

export function prefixOf(name: string): string | undefined {
  return /^([\p{L}\p{N}]{2,})[-_:]./u.exec(name)?.[1]?.toLowerCase();
}

function sharedPrefixes(entries: CatalogEntry[]): Set<string | undefined> {
  const families = groupBy(unique(entries.map(({ name }) => name)), prefixOf);
  return new Set(
    [...families]
      .filter(([prefix = '', names]) => names.length > 1 && !SAY_NOTHING.has(prefix))
      .map(([prefix]) => prefix),
  );
}

export function assignGroups(finder: ArtifactFinder, project: string, entries: CatalogEntry[]): void {
  const configured = configuredGroups(finder, project);
  const configuredFor = (name: string): string | undefined =>
    configured.find(({ patterns }) => patterns.some((pattern) => pattern.test(name)))?.group;
  for (const entry of entries) entry.group = configuredFor(entry.name) ?? UNIVERSAL;
  const callable = entries.filter(isCallable);
  if (callable.length === 0) return;
  const projectName = spaced(projectNameOf(finder, project));
  const otherProject = (value = ''): string | undefined => {
    // In frontmatter that is not closed, the value runs on into the text below it.
    const stated = value.split('\n')[0]?.trim() ?? '';
    const other = spaced(stated);
    const isOwn = projectName.includes(other) || other.includes(projectName);
    return isOwn || /^ (true|false|all|any|none|null|universal)? $/.test(other) ? undefined : groupNamed(stated);
  };
  // What is written to a shared CLAUDE.md must come out the same for everyone, so each circle sees only itself.
  const own = callable.filter(({ scope }) => scope === 'project');
  const circles = [callable, own, own.filter(({ inner }) => inner.isInstalled)];
  for (const circle of circles) {
    const prefixes = sharedPrefixes(circle);
    for (const entry of circle) {
      const { name, description, autoLoadProject } = entry;
      const prefix = prefixes.has(prefixOf(name)) ? prefixOf(name) : undefined;
      const isNamed = projectName.trim() !== '' && spaced(name).includes(projectName);
      const isTied = autoLoadProject || (entry.scope !== 'plugin' && isNamedIn(description, projectName));
      const byName = isNamed ? PROJECT_SPECIFIC : prefix && groupNamed(prefix);
      entry.group =
        configuredFor(name) ?? otherProject(autoLoadProject) ?? byName ?? (isTied ? PROJECT_SPECIFIC : UNIVERSAL);
    }
  }
}
