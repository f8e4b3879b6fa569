// What Claude Code calls a Markdown file, whether it loads it, and how much of it at the start.
import { basename, dirname, join, relative, sep } from 'node:path';
import type { Frontmatter } from '../../../text/frontmatter.ts';
import { present, unique } from '../../../text/lists.ts';
import { listAt, textAt } from '../../../text/loose-data.ts';
import type { ArtifactKind, CatalogEntry } from '../artifact.ts';
import type { MatchedFile } from '../entry.ts';

/** Claude Code cuts a skill's entry in its listing here. */
const LONGEST_LISTING = 1536;
const MEMORY_LINES = 200;
const MEMORY_CHARACTERS = 25_000;
const NO_DESCRIPTION = 'It has no description, so the agent cannot tell when to use it. Add one to its frontmatter.';

function stemOf(file: string): string {
  return basename(file).replace(/(\.(prompt|agent|instructions))?\.(mdc?|toml)$/i, '');
}

interface Identity {
  name: string;
  callNames: string[];
  warnings: string[];
  doesNotLoad?: boolean;
}

/** Whether it lies among a project's or a user's own tools for Claude Code, which are held to stricter rules. */
const isLocal = ({ category, agent }: MatchedFile): boolean => category === 'B' && !agent;

function identifySkill(match: MatchedFile, { fields, isLost }: Frontmatter, folders: string[]): Identity {
  const fileName = basename(match.file);
  const isFlat = fileName.toLowerCase() !== 'skill.md';
  const ownName = isFlat ? stemOf(match.file) : basename(dirname(match.file));
  const stated = textAt(fields, 'name') ?? ownName;
  const isJudged = isLocal(match) || (match.isInstalled && match.pattern.startsWith('skills/'));
  const isDeep = isJudged && folders.length > 1 && folders[0] !== 'synced';
  const isMissed = !isFlat && isJudged && !match.finder.has(join(dirname(match.file), 'SKILL.md'));
  const warnings = present([
    isFlat && `Claude Code loads a skill only from a folder. Move it to ${ownName}/SKILL.md.`,
    isDeep && `Claude Code looks only one folder deep for skills. Move it to skills/${ownName}/.`,
    !isFlat && fileName !== 'SKILL.md' && `It is named ${fileName}, which some systems miss. Rename it to SKILL.md.`,
    isLost && isJudged && 'Until that is mended, Claude Code takes its first line for the description.',
    !textAt(fields, 'description') && NO_DESCRIPTION,
  ]);
  const name = isLocal(match) && !isFlat ? ownName : stated;
  return { name, callNames: unique([name, stated, ownName]), warnings, doesNotLoad: isFlat || isDeep || isMissed };
}

function identifyAgent(match: MatchedFile, { fields, isLost }: Frontmatter, folders: string[]): Identity {
  const name = textAt(fields, 'name') ?? stemOf(match.file);
  const missing = ['name', 'description'].filter((key) => !textAt(fields, key));
  const isStrict = isLocal(match);
  const warnings = present([
    isStrict && isLost && 'Until that is mended, Claude Code skips this agent.',
    isStrict &&
      missing.length > 0 &&
      `Claude Code skips an agent with no ${missing.join(' or ')}. Add that to its frontmatter.`,
    isStrict && /^-|:/.test(name) && 'Claude Code skips an agent whose name starts with "-" or holds ":". Rename it.',
    !isStrict && missing.includes('description') && NO_DESCRIPTION,
  ]);
  const inPlugin = [...folders, name].join(':');
  const callNames = match.plugin ? [name, inPlugin] : [name];
  return { name: match.pluginId ? inPlugin : name, callNames, warnings, doesNotLoad: isStrict && warnings.length > 0 };
}

export function identify(kind: ArtifactKind, match: MatchedFile, frontmatter: Frontmatter, base: string): Identity {
  const folders = present(relative(base, dirname(match.file)).split(sep));
  if (kind === 'skill') return identifySkill(match, frontmatter, folders);
  if (kind === 'agent') return identifyAgent(match, frontmatter, folders);
  const isNamedByPath = kind === 'command' || kind === 'partial' || kind === 'rule';
  const name = isNamedByPath ? [...folders, stemOf(match.file)].join(':') : basename(match.file);
  return { name, callNames: [name], warnings: [] };
}

/** The part of a file that Claude Code reads at every start. */
export function loadedAtStart(
  { kind, name, description, inner }: CatalogEntry,
  { fields, body, isLost }: Frontmatter,
): string {
  if (kind === 'agent') return `${name}: ${description}`;
  const waitsForPaths = listAt(fields, 'paths').length > 0;
  if (kind === 'skill' || kind === 'command' || kind === 'partial') {
    const said = isLost || kind === 'partial' ? /\S.{0,99}/.exec(body)?.[0] : description;
    const listing = present([said, inner.whenToUse]).join(' ').slice(0, LONGEST_LISTING);
    return inner.isManualOnly || (kind === 'skill' && waitsForPaths) ? '' : `${name}: ${listing}`;
  }
  if (kind === 'instructions' || (kind === 'rule' && !waitsForPaths))
    return body.replace(/^<!--.*?(-->|$(?!\n))/gms, '');
  return name === 'MEMORY.md' ? body.slice(0, MEMORY_CHARACTERS).split('\n', MEMORY_LINES).join('\n') : '';
}
