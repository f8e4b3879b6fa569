import { basename } from 'node:path';
import type { Adapter } from '../../agents/adapter.ts';
import { AGENTS } from '../../agents/agents.ts';
import { isCallable } from '../../agents/artifact-kinds.ts';
import { type Frontmatter, readFrontmatter } from '../../text/frontmatter.ts';
import { present, unique } from '../../text/lists.ts';
import { at, isRecord, textAt, textsAt } from '../../text/loose-data.ts';
import type { ArtifactKind, CatalogEntry } from './artifact.ts';
import { identify, loadedAtStart } from './claude-code/loading.ts';
import { type ArtifactOrigin, estimateTokens, type MatchedFile, newEntry } from './entry.ts';
import { hooksIn } from './json-files.ts';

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

function withPluginPrefix({ plugin }: MatchedFile, names: string[]): string[] {
  return unique(plugin ? [...names, ...names.map((name) => `${plugin}:${name}`)] : names);
}

/** Its fields as its own agent reads them: a TOML file is nothing but fields, and some fields need not be YAML. */
function readFields({ finder, file, agent = 'claude-code' }: MatchedFile, content: string): Frontmatter {
  if (file.endsWith('.toml')) {
    const fields = finder.json(file).content;
    return { fields: isRecord(fields) ? fields : {}, body: '', isPresent: true, warnings: [] };
  }
  const frontmatter = readFrontmatter(content);
  const { plainFields = [] }: Adapter = AGENTS[agent];
  const isWrong = (warning: string): boolean => !plainFields.some((key) => warning.includes(`YAML at "${key}"`));
  return { ...frontmatter, warnings: frontmatter.warnings.filter(isWrong) };
}

/** Reads a file of prose. `base` is the folder from which a command's name is counted. */
export function readMarkdownFile(kind: ArtifactKind, match: MatchedFile, base: string): CatalogEntry[] {
  const { finder, file } = match;
  const {
    content,
    lines,
    problem = file.endsWith('.toml') ? finder.json(file).problem : undefined,
  } = finder.text(file);
  const frontmatter = readFields(match, content);
  const { fields } = frontmatter;
  const isCalled = isCallable({ kind });
  const isGuide = /^readme\b[^-]*$/i.test(basename(file)) || /^(CLAUDE|AGENTS)\.md$/.test(basename(file));
  // Claude Code makes a command of any page in an installed folder of commands.
  const isCommand = kind === 'command' && match.isInstalled && /^readme/i.test(basename(file));
  if (isCalled && isGuide && !isCommand && !frontmatter.isPresent) {
    // The first pattern that matches keeps it, although it instructs and is not called.
    const isInstructions = basename(file) === 'CLAUDE.md' && match.scope === 'project' && match.category === 'A';
    return isInstructions ? readMarkdownFile('instructions', match, base) : [];
  }
  const { name, callNames, warnings, doesNotLoad } = identify(kind, match, frontmatter, base);
  const description = textAt(fields, 'description');
  // A link may lead to any file, such as a key, whose first lines must not be shown.
  const showsBody = isCalled && !description && /\.md$/i.test(finder.real(file)) && !content.includes('\0');
  const whenToUse = textAt(fields, 'when_to_use');
  const isManualOnly = /^(true|yes|on|1)$/i.test(textAt(fields, 'disable-model-invocation') ?? '');
  const isUndescribed = match.agent
    ? !description
    : !isManualOnly && (frontmatter.isLost || !(description ?? whenToUse));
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
      whenToUse,
      isUndescribed: kind === 'skill' && isUndescribed,
      lacksDescription: !description,
      isManualOnly,
      preloads: kind === 'agent' ? itemsAt(fields, 'skills') : undefined,
    },
  });
  entry.tokens = estimateTokens(loadedAtStart(entry, frontmatter));
  return [entry];
}

/** These run only while their skill or agent does, so none counts as installed. A plugin's agent may have none. */
export function frontmatterHooks(origin: ArtifactOrigin, owner: CatalogEntry): CatalogEntry[] {
  if (!owner.inlineHooks || !isCallable(owner) || owner.inner.agent !== 'claude-code') return [];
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
