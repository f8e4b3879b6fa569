// What Claude Code calls a Markdown file, whether it loads it, and how much of it at the start.
import { basename, dirname, relative, sep } from 'node:path';
import { present } from '../../../text/lists.ts';
import { listAt, textAt } from '../../../text/loose-data.ts';
import type { ArtifactKind, CatalogEntry } from '../../catalog/artifact.ts';
import type { Match } from '../../catalog/entry.ts';
import type { Frontmatter } from '../../catalog/frontmatter.ts';

/** Claude Code cuts a skill's entry in its listing here. */
const LONGEST_LISTING = 1536;
const MEMORY_LINES = 200;
const MEMORY_CHARACTERS = 25_000;
const NO_DESCRIPTION = 'It has no description, so Claude cannot tell when to use it. Add one to its frontmatter.';

function stemOf(file: string): string {
  return basename(file).replace(/(\.(prompt|agent|instructions))?\.(mdc?|toml)$/i, '');
}

interface Identity {
  name: string;
  callNames: string[];
  warnings: string[];
  doesNotLoad?: boolean;
}

function identifySkill(match: Match, { fields }: Frontmatter): Identity {
  const fileName = basename(match.file);
  const isFlat = fileName.toLowerCase() !== 'skill.md';
  const ownName = isFlat ? stemOf(match.file) : basename(dirname(match.file));
  const name = textAt(fields, 'name') ?? ownName;
  const warnings = present([
    isFlat && `Claude Code loads a skill only from a folder. Move it to ${ownName}/SKILL.md.`,
    !isFlat && fileName !== 'SKILL.md' && `It is named ${fileName}, which some systems miss. Rename it to SKILL.md.`,
    !textAt(fields, 'description') && NO_DESCRIPTION,
  ]);
  return { name, callNames: [name, ownName], warnings, doesNotLoad: isFlat };
}

function identifyAgent(match: Match, { fields }: Frontmatter, folders: string[]): Identity {
  const name = textAt(fields, 'name') ?? stemOf(match.file);
  const missing = ['name', 'description'].filter((key) => !textAt(fields, key));
  const isStrict = match.category === 'B' && !match.agent;
  const warnings = present([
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

export function identify(kind: ArtifactKind, match: Match, frontmatter: Frontmatter, base: string): Identity {
  if (kind === 'skill') return identifySkill(match, frontmatter);
  const folders = present(relative(base, dirname(match.file)).split(sep));
  if (kind === 'agent') return identifyAgent(match, frontmatter, folders);
  const isNamedByPath = kind === 'command' || kind === 'partial' || kind === 'rule';
  const name = isNamedByPath ? [...folders, stemOf(match.file)].join(':') : basename(match.file);
  return { name, callNames: [name], warnings: [] };
}

/** The part of a file that Claude Code reads at every start. */
export function loadedAtStart({ kind, name, description, inner }: CatalogEntry, { fields, body }: Frontmatter): string {
  if (kind === 'agent') return `${name}: ${description}`;
  if (kind === 'skill' || kind === 'command') {
    const listing = present([description, inner.whenToUse]).join(' ').slice(0, LONGEST_LISTING);
    return inner.isManualOnly ? '' : `${name}: ${listing}`;
  }
  if (kind === 'instructions' || (kind === 'rule' && listAt(fields, 'paths').length === 0))
    return body.replace(/^<!--.*?(-->|$(?!\n))/gms, '');
  return name === 'MEMORY.md' ? body.slice(0, MEMORY_CHARACTERS).split('\n', MEMORY_LINES).join('\n') : '';
}
