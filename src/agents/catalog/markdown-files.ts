import { basename, dirname, relative, sep } from 'node:path';
import { present, unique } from '../../text/lists.ts';
import { at, listAt, textAt, textsAt } from '../../text/loose-data.ts';
import { type ArtifactKind, type CatalogEntry, CLAUDE_CODE, isCallable } from './artifact.ts';
import { estimateTokens, type Match, newEntry, type Origin } from './entry.ts';
import { type Frontmatter, readFrontmatter } from './frontmatter.ts';
import { hooksIn } from './json-files.ts';

/** Claude Code cuts a skill's entry in its listing here. */
const LONGEST_LISTING = 1536;
const MEMORY_LINES = 200;
const MEMORY_CHARACTERS = 25_000;
const NO_DESCRIPTION = 'It has no description, so Claude cannot tell when to use it. Add one to its frontmatter.';

function firstParagraph(body: string): string {
  const start = body.slice(0, 8192).replace(/<!--.*?(-->|$)/gs, '');
  const prose = start.replace(/^#{1,6} .*$/gm, '').trim() || start.trim().replace(/^#+ /, '');
  return (prose.split(/\n[ \t]*\n/)[0] ?? '').replace(/\s+/g, ' ');
}

/** A YAML list, or text with commas. */
function itemsAt(fields: unknown, ...path: string[]): string[] {
  const items = textAt(fields, ...path)?.split(',') ?? textsAt(fields, ...path);
  return present(items.map((item) => item.trim()));
}

function stemOf(file: string): string {
  return basename(file).replace(/(\.(prompt|agent|instructions))?\.(mdc?|toml)$/i, '');
}

function withPluginPrefix({ plugin }: Match, names: string[]): string[] {
  return unique(plugin ? [...names, ...names.map((name) => `${plugin}:${name}`)] : names);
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
  const isStrict = match.category === 'B' && !match.tool;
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

function identify(kind: ArtifactKind, match: Match, frontmatter: Frontmatter, base: string): Identity {
  if (kind === 'skill') return identifySkill(match, frontmatter);
  const folders = present(relative(base, dirname(match.file)).split(sep));
  if (kind === 'agent') return identifyAgent(match, frontmatter, folders);
  const isNamedByPath = kind === 'command' || kind === 'partial' || kind === 'rule';
  const name = isNamedByPath ? [...folders, stemOf(match.file)].join(':') : basename(match.file);
  return { name, callNames: [name], warnings: [] };
}

/** The part of a file that Claude Code reads at every start. */
function loadedAtStart({ kind, name, description, inner }: CatalogEntry, { fields, body }: Frontmatter): string {
  if (kind === 'agent') return `${name}: ${description}`;
  if (kind === 'skill' || kind === 'command') {
    const listing = present([description, inner.whenToUse]).join(' ').slice(0, LONGEST_LISTING);
    return inner.isManualOnly ? '' : `${name}: ${listing}`;
  }
  if (kind === 'instructions' || (kind === 'rule' && listAt(fields, 'paths').length === 0))
    return body.replace(/^<!--.*?(-->|$(?!\n))/gms, '');
  return name === 'MEMORY.md' ? body.slice(0, MEMORY_CHARACTERS).split('\n', MEMORY_LINES).join('\n') : '';
}

/** Reads a file of prose. `base` is the folder from which a command's name is counted. */
export function readMarkdownFile(kind: ArtifactKind, match: Match, base: string): CatalogEntry[] {
  const { finder, file } = match;
  const { content, lines, problem } = finder.text(file);
  const frontmatter = readFrontmatter(content);
  const { fields } = frontmatter;
  const isCalled = isCallable({ kind });
  const isGuide = /^readme\b[^-]*$/i.test(basename(file)) || /^(CLAUDE|AGENTS)\.md$/.test(basename(file));
  if (isCalled && isGuide && !frontmatter.isPresent) {
    // The first pattern that matches keeps it, although it instructs and is not called.
    const isInstructions = basename(file) === 'CLAUDE.md' && match.scope === 'project' && match.category === 'A';
    return isInstructions ? readMarkdownFile('instructions', match, base) : [];
  }
  const { name, callNames, warnings, doesNotLoad } = identify(kind, match, frontmatter, base);
  const description = textAt(fields, 'description');
  // A link may lead to any file, such as a key, whose first lines must not be shown.
  const showsBody = isCalled && !description && /\.md$/i.test(finder.real(file)) && !content.includes('\0');
  const entry = newEntry(match, {
    kind,
    name: name.replace(/^\/+(?=.)/, '').replaceAll('/', ':'),
    lines,
    description: description ?? (showsBody ? firstParagraph(frontmatter.body) : ''),
    warnings: problem ? [problem] : [...(kind === 'instructions' ? [] : frontmatter.warnings), ...warnings],
    enabled: !problem && !doesNotLoad,
    inlineHooks: isCalled && at(fields, 'hooks') !== undefined,
    keywords: unique([...itemsAt(fields, 'activation', 'keywords'), ...itemsAt(fields, 'keywords')]),
    autoLoadProject: textAt(fields, 'activation', 'auto_load_project') ?? textAt(fields, 'auto_load_project'),
    model: textAt(fields, 'model'),
    color: textAt(fields, 'color'),
    inner: {
      callNames: withPluginPrefix(match, callNames),
      whenToUse: textAt(fields, 'when_to_use'),
      lacksDescription: !description,
      isManualOnly: /^(true|yes|on|1)$/i.test(textAt(fields, 'disable-model-invocation') ?? ''),
      preloads: kind === 'agent' ? itemsAt(fields, 'skills') : undefined,
    },
  });
  entry.tokens = estimateTokens(loadedAtStart(entry, frontmatter));
  return [entry];
}

/** These run only while their skill or agent does, so none counts as installed. A plugin's agent may have none. */
export function frontmatterHooks(origin: Origin, owner: CatalogEntry): CatalogEntry[] {
  if (!owner.inlineHooks || !isCallable(owner) || owner.tool !== CLAUDE_CODE) return [];
  const { kind, scope, category, pattern, plugin, lines, enabled, inner } = owner;
  const { fields } = readFrontmatter(origin.finder.text(inner.file).content);
  const match = { ...origin, scope, category, pattern, plugin, file: inner.file, isInstalled: false };
  return hooksIn(match, at(fields, 'hooks'), lines).map((hook) => ({
    ...hook,
    path: owner.path,
    description: `${hook.description} while ${owner.name} is in use`.trim(),
    enabled: hook.enabled && enabled && !(plugin && kind === 'agent'),
  }));
}
