// What `discover tools` says, on the screen and in a pipe alike.

import stringWidth from 'string-width';
import { claudeCode } from '../../agents/agents.ts';
import { groupBy, present, sum, unique } from '../../text/lists.ts';
import { printable } from '../../text/printable.ts';
import { counted, grouped, rounded } from '../../text/wording.ts';
import { ARTIFACT_KINDS, type Artifact, type ArtifactKind, type Catalog, qualifiedName } from './artifact.ts';
import type { ToolingFinding } from './finding.ts';

export const KIND_NAMES: Record<ArtifactKind, [one: string, many: string]> = {
  skill: ['skill', 'skills'],
  agent: ['agent', 'agents'],
  command: ['command', 'commands'],
  partial: ['partial', 'partials'],
  hook: ['hook', 'hooks'],
  'mcp-server': ['MCP server', 'MCP servers'],
  rule: ['rule', 'rules'],
  instructions: ['instruction file', 'instruction files'],
  settings: ['settings file', 'settings files'],
  memory: ['memory file', 'memory files'],
  plugin: ['plugin', 'plugins'],
  marketplace: ['marketplace', 'marketplaces'],
  lsp: ['language server file', 'language server files'],
  'local-config': ['local config file', 'local config files'],
};

const WIDEST_CELL = 40;
const LONGEST_DESCRIPTION = 80;

export function byKind<Item extends Artifact>(artifacts: readonly Item[]): [ArtifactKind, Item[]][] {
  const groups = groupBy(artifacts, ({ kind }) => kind);
  return ARTIFACT_KINDS.filter((kind) => groups.has(kind)).map((kind) => [kind, groups.get(kind) ?? []]);
}

/** What sets it apart from an ordinary, working artifact of Claude Code. */
export function remarksOn({ tool, enabled, shadowed, inlineHooks, warnings }: Artifact): string[] {
  return present([
    tool !== claudeCode.name && `for ${tool}`,
    !enabled && 'off',
    shadowed && 'shadowed',
    inlineHooks && 'has hooks',
    warnings.length > 0 && 'warning',
  ]);
}

export function factsAbout(artifact: Artifact): [label: string, value: string][] {
  const { scope, path, lines, group, tokens, keywords, category, pattern } = artifact;
  const facts: Record<string, string | false | undefined> = {
    Scope: [scope, ...remarksOn(artifact).filter((remark) => remark !== 'warning')].join(', '),
    File: `${path} (${counted(lines, 'line')})`,
    Group: group,
    Cost: tokens > 0 ? `about ${counted(tokens, 'token')} at every start` : 'nothing at start',
    Keywords: keywords.join(', '),
    'Auto-loads in': artifact.autoLoadProject,
    Model: artifact.model,
    Color: artifact.color,
    Event: artifact.event,
    Matcher: artifact.matcher,
    Pattern: `${pattern} (category ${category})`,
  };
  return Object.entries(facts).flatMap(([label, value]): [string, string][] => (value ? [[label, value]] : []));
}

export function unreadNotices(unknown: Catalog['unknown']): string[] {
  return unknown.map(({ subject, reason }) => `Could not read ${subject}: ${reason}`);
}

export function toolsSummary(artifacts: readonly Artifact[]): string {
  const counts = byKind(artifacts).map(([kind, group]) => counted(group.length, ...KIND_NAMES[kind]));
  const tokens = sum(artifacts, (artifact) => artifact.tokens);
  const faulty = new Set(artifacts.filter(({ warnings }) => warnings.length > 0).map(({ path }) => path)).size;
  return present([
    `${counts.join(', ')}.`,
    tokens > 0 && `About ${rounded(tokens)} tokens load at every start.`,
    faulty > 0 && `${counted(faulty, 'file')} to mend.`,
  ]).join(' ');
}

function warningLines(artifacts: readonly Artifact[]): string[] {
  return unique(artifacts.flatMap(({ path, warnings }) => warnings.map((warning) => `  ${path}: ${warning}`)));
}

export function findingLine({ path, line, message, mend }: ToolingFinding): string {
  return printable(`${path}:${line ?? 1}: ${message} ${mend}`.trimEnd());
}

export function checkReport(findings: readonly ToolingFinding[]): string[] {
  const linesOf = (fails: boolean): string[] =>
    unique(findings.filter((finding) => finding.fails === fails).map((finding) => `  ${findingLine(finding)}`));
  const [faults, notes] = [linesOf(true), linesOf(false)];
  return [
    faults.length > 0
      ? `The project's tooling has ${counted(faults.length, 'fault')}:`
      : "No fault was found that stops the project's tooling from working.",
    ...faults,
    ...(notes.length > 0 ? ['', 'Worth a look, though the check does not fail for it:', ...notes] : []),
  ];
}

/** Aligned columns, then every warning in full. */
export function toolsTable(artifacts: readonly Artifact[]): string[] {
  const gist = (text: string): string => {
    const characters = [...text.trim().replace(/\s+/g, ' ')];
    return characters.slice(0, LONGEST_DESCRIPTION).join('') + (characters.length > LONGEST_DESCRIPTION ? '…' : '');
  };
  const ordered = byKind(artifacts).flatMap(([, group]) => group);
  const rows = [
    ['KIND', 'NAME', 'SCOPE', 'GROUP', 'TOKENS', 'LINES', 'NOTES', 'PATH', 'DESCRIPTION'],
    ...ordered.map((it) =>
      [it.kind, qualifiedName(it), it.scope, it.group, grouped(it.tokens), grouped(it.lines)]
        .concat(remarksOn(it).join(', ') || '-', it.path, gist(it.description))
        .map(printable),
    ),
  ];
  const widths = (rows[0] ?? []).map((_, column) =>
    rows.reduce((widest, row) => Math.max(widest, Math.min(stringWidth(row[column] ?? ''), WIDEST_CELL)), 0),
  );
  const padded = (cell: string, column: number): string =>
    cell + ' '.repeat(Math.max((widths[column] ?? 0) - stringWidth(cell), 0));
  const warnings = warningLines(ordered);
  return [
    ...rows.map((row) => row.map(padded).join('  ').trimEnd()),
    ...(warnings.length > 0 ? ['', 'Warnings:', ...warnings] : []),
  ];
}
