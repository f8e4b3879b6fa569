import { basename, dirname } from 'node:path';
import { present, unique } from '../../text/lists.ts';
import { at, entriesAt, isRecord, listAt, textAt, textsAt } from '../../text/loose-data.ts';
import type { ArtifactKind, CatalogEntry } from './artifact.ts';
import { type Match, newEntry } from './entry.ts';

const INTERPRETER = /^((ba|z)?sh|node|bun|tsx|python[\d.]*|ruby|pwsh)$/;
const SCRIPT = /^[\w.-]+\.(sh|[cm]?[jt]s|py|rb|ps1)$/;

/** The program of a command line, or the script that it interprets. Anything more may be a secret. */
function programOf(line: string): string {
  const parts = line.slice(0, 4096).match(/(?:"[^"]*"|'[^']*'|\\.|[^\s"'])+/g) ?? [];
  // Past a variable whose value is computed or badly quoted, there is no telling where the program starts.
  const start = parts.findIndex((part) => !/^\w+=([\w./:@-]*|"[^"`$\\]*"|'[^']*')$/.test(part));
  const [program = '', script = ''] = (start === -1 ? [] : parts.slice(start, start + 2)).map((part) =>
    /[=@]|:\/\//.test(part) ? '' : (part.replace(/["']/g, '').split(/[\\/]/).at(-1) ?? ''),
  );
  if (INTERPRETER.test(program) && SCRIPT.test(script)) return script;
  return /^\w[\w.+-]*$/.test(program) ? program : 'a command';
}

/** Only the host: some services put the key in the path. */
function hostOf(url: string): string {
  const isPlain = URL.canParse(url) && !/[/?#].*@/.test(url.slice(url.indexOf('//') + 2, 4096));
  const host = isPlain ? new URL(url).host : '';
  return /^[\w.:[\]-]+$/.test(host) ? host : 'a URL';
}

function describeTarget(declared: unknown): { description: string; runs: string } | undefined {
  const command = textsAt(declared, 'command');
  const runs = [...command, ...textsAt(declared, 'args')].join(' ');
  if (command[0]) return { description: `Runs ${programOf(runs)}`, runs };
  const url = textAt(declared, 'url');
  if (url) return { description: `Connects to ${hostOf(url)}`, runs: url };
  const prompt = textAt(declared, 'prompt');
  if (prompt) return { description: 'Asks a model', runs: prompt };
  const tool = present([textAt(declared, 'server'), textAt(declared, 'tool')]).join(' ');
  return tool ? { description: 'Calls an MCP tool', runs: tool } : undefined;
}

/** One entry for each handler. `events` is the value of a `hooks` key. */
export function hooksIn(match: Match, events: unknown): CatalogEntry[] {
  const { lines } = match.finder.json(match.file);
  // A plugin may keep another agent's hooks beside its own, in that agent's form.
  const isForClaudeCode = match.isInstalled || /^(hooks|plugin|settings)\.json$/.test(basename(match.file));
  const counts = new Map<string, number>();
  const hookOf = (event: string, group: unknown, handler: unknown): CatalogEntry => {
    const matcher = textAt(group, 'matcher');
    const label = matcher && matcher !== '*' ? `${event}:${matcher}` : event;
    const count = (counts.get(label) ?? 0) + 1;
    counts.set(label, count);
    const target = describeTarget(handler);
    const warnings = present([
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
      inner: { runs: target?.runs },
    });
  };
  return entriesAt(events).flatMap(([event, groups]) =>
    listAt(groups)
      .filter(isRecord)
      .flatMap((group) => listAt(group.hooks ?? group).map((handler) => hookOf(event, group, handler))),
  );
}

/** One entry for each server. `servers` is the value of an `mcpServers` key. */
export function serversIn(
  match: Match,
  servers: unknown,
  mcpScope?: CatalogEntry['inner']['mcpScope'],
): CatalogEntry[] {
  const { lines } = match.finder.json(match.file);
  return entriesAt(servers).flatMap(([name, server]) => {
    if (!isRecord(server)) return [];
    const target = describeTarget(server);
    const lacksType = !match.tool && textAt(server, 'url') && !textAt(server, 'type');
    return newEntry(match, {
      kind: 'mcp-server',
      name,
      lines,
      description: target?.description ?? '',
      warnings: present([
        !target && 'The server has no "command" and no "url". Add one of them.',
        lacksType && 'The server has a "url" and no "type". Add "type": "http".',
      ]),
      enabled: target !== undefined,
      inner: {
        runs: target?.runs,
        mcpScope,
        callNames: present([name, match.plugin && `plugin:${match.plugin}:${name}`]),
      },
    });
  });
}

/** Plugins often leave the wrapper out, and VS Code calls it `servers`. */
export function unwrapServers(content: unknown): unknown {
  return at(content, 'mcpServers') ?? at(content, 'servers') ?? content;
}

/** The file's own entry, if it has one, and those of the hooks or servers that it declares. */
export function readJsonFile(kind: ArtifactKind, match: Match): CatalogEntry[] {
  const { finder, file } = match;
  const { content, lines, problem } = finder.json(file);
  const hooks = at(content, 'hooks');
  if (kind === 'hook') return hooksIn(match, hooks);
  if (kind === 'mcp-server')
    return serversIn(match, unwrapServers(content), match.isInstalled && !match.plugin ? 'project' : undefined);
  const common = { kind, lines, warnings: present([problem]), enabled: !problem, inlineHooks: hooks !== undefined };
  if (kind === 'plugin' || kind === 'marketplace') {
    const name = textAt(content, 'name') ?? match.plugin ?? basename(dirname(dirname(file)));
    const description = textAt(content, 'description') ?? textAt(content, 'metadata', 'description') ?? '';
    return [newEntry(match, { ...common, name, description, keywords: unique(textsAt(content, 'keywords')) })];
  }
  const own = newEntry(match, { ...common, name: basename(file) });
  return kind === 'settings' && !match.tool ? [own, ...hooksIn(match, hooks)] : [own];
}
