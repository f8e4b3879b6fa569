import { basename, dirname } from 'node:path';
import type { Adapter } from '../../agents/adapter.ts';
import { AGENTS } from '../../agents/agents.ts';
import { isInside } from '../../file-index/guard.ts';
import { present, unique } from '../../text/lists.ts';
import { at, entriesAt, isRecord, listAt, textAt, textsAt } from '../../text/loose-data.ts';
import type { ArtifactKind, CatalogEntry } from './artifact.ts';
import { hookFaults } from './claude-code/hook-faults.ts';
import { type MatchedFile, newEntry } from './entry.ts';
import { lineOf } from './located.ts';
import { missingScripts, type Script, scriptsOf } from './scripts.ts';
import { describeWhatRuns } from './what-runs.ts';

/** A path that leads out of the project may be right where the agent runs, such as in a container. */
const withinProject = ({ scope, finder }: MatchedFile, scripts: Script[]): Script[] =>
  scripts.filter(({ path }) => scope === 'project' && isInside(path, finder.guard.project));

/** One entry for each handler. `events` is the value of a `hooks` key. */
export function hooksIn(
  match: MatchedFile,
  events: unknown,
  lines = match.finder.json(match.file).lines,
): CatalogEntry[] {
  // A plugin may keep another agent's hooks beside its own, in that agent's form.
  const isForClaudeCode =
    !match.agent && (match.isInstalled || /^(hooks|plugin|settings)\.json$/.test(basename(match.file)));
  const counts = new Map<string, number>();
  const hookOf = (event: string, group: unknown, handler: unknown): CatalogEntry => {
    const matcher = textAt(group, 'matcher');
    const label = matcher && matcher !== '*' ? `${event}:${matcher}` : event;
    const count = (counts.get(label) ?? 0) + 1;
    counts.set(label, count);
    const target = describeWhatRuns(handler);
    const scripts = scriptsOf(match, handler);
    const missing = missingScripts(
      match,
      event,
      isForClaudeCode ? scripts : match.agent ? withinProject(match, scripts) : [],
    );
    const warnings = present([
      ...(isForClaudeCode ? hookFaults(match, event, group) : []),
      ...missing.values(),
      !target && 'The hook has nothing to run. Give it a "command", a "url" or a "prompt".',
      handler === group &&
        isForClaudeCode &&
        'The hook is not in a "hooks" list. Write it as {"hooks": [{"type": "command", …}]}.',
    ]);
    return newEntry(match, {
      kind: 'hook',
      name: count > 1 ? `${label} (${count})` : label,
      lines,
      description: target?.description ?? '',
      warnings,
      enabled: warnings.length === 0,
      event,
      matcher,
      inner: {
        runs: target?.runs,
        scripts: scripts.map(({ path }) => path),
        missingScripts: missing,
        line: warnings.length > 0 ? lineOf(match, event) : undefined,
      },
    });
  };
  // Other agents keep switches and state beside their events.
  const declared = entriesAt(events).filter(([, groups]) => !match.agent || Array.isArray(groups));
  return declared.flatMap(([event, groups]) =>
    listAt(groups)
      .filter(isRecord)
      .flatMap((group) => listAt(group.hooks ?? group).map((handler) => hookOf(event, group, handler))),
  );
}

/** One entry for each server. `servers` is the value of an `mcpServers` key. */
export function serversIn(
  match: MatchedFile,
  servers: unknown,
  mcpScope?: CatalogEntry['inner']['mcpScope'],
): CatalogEntry[] {
  const { lines } = match.finder.json(match.file);
  return entriesAt(servers).flatMap(([name, server]) => {
    if (!isRecord(server)) return [];
    const target = describeWhatRuns(server);
    // It only switches a server that is declared elsewhere.
    if (!target && 'enabled' in server) return [];
    const lacksType = !match.agent && textAt(server, 'url') && !textAt(server, 'type');
    const isOn = server.enabled !== false && !(match.agent && server.disabled === true);
    const missing = missingScripts(match, name, isOn ? withinProject(match, scriptsOf(match, server)) : []);
    const isBroken = !target || Boolean(lacksType);
    return newEntry(match, {
      kind: 'mcp-server',
      name,
      lines,
      description: target?.description ?? '',
      warnings: present([
        !target && 'The server has no "command" and no "url". Add one of them.',
        lacksType && 'The server has a "url" and no "type". Add "type": "http".',
        ...missing.values(),
      ]),
      enabled: isOn && !isBroken,
      inner: {
        runs: target?.runs,
        mcpScope,
        isBroken,
        missingScripts: missing,
        line: isBroken ? lineOf(match, name) : undefined,
        callNames: present([name, match.plugin && `plugin:${match.plugin}:${name}`]),
      },
    });
  });
}

/** Plugins often leave the wrapper out, and VS Code calls it `servers`. */
export function unwrapServers(content: unknown): unknown {
  return at(content, 'mcpServers') ?? at(content, 'servers') ?? content;
}

/** The entry of the file itself. */
export function fileEntry(kind: ArtifactKind, match: MatchedFile): CatalogEntry {
  const { finder, file } = match;
  const { content, lines, problem } = finder.json(file);
  const inlineHooks = at(content, 'hooks') !== undefined;
  const common = { kind, lines, warnings: present([problem]), enabled: !problem, inlineHooks };
  if (kind !== 'plugin' && kind !== 'marketplace') return newEntry(match, { ...common, name: basename(file) });
  const name = textAt(content, 'name') ?? match.plugin ?? basename(dirname(dirname(file)));
  const description = textAt(content, 'description') ?? textAt(content, 'metadata', 'description') ?? '';
  return newEntry(match, { ...common, name, description, keywords: unique(textsAt(content, 'keywords')) });
}

/** A file of hooks or servers that is broken or empty is listed as settings: it shows, and counts as neither. */
export function readJsonFile(kind: ArtifactKind, match: MatchedFile): CatalogEntry[] {
  const { content } = match.finder.json(match.file);
  const hooks = (): CatalogEntry[] => hooksIn(match, at(content, 'hooks'));
  if (kind === 'settings') {
    const { serversKey }: Adapter = AGENTS[match.agent ?? 'claude-code'];
    const servers = serversKey ? serversIn(match, at(content, serversKey)) : [];
    return [fileEntry(kind, match), ...servers, ...hooks()];
  }
  if (kind !== 'hook' && kind !== 'mcp-server') return [fileEntry(kind, match)];
  const mcpScope = match.isInstalled && !match.plugin ? 'project' : undefined;
  const declared = kind === 'hook' ? hooks() : serversIn(match, unwrapServers(content), mcpScope);
  return declared.length > 0 ? declared : [fileEntry('settings', match)];
}
