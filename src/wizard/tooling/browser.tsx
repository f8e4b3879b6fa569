import { basename } from 'node:path';
import { Box } from 'ink';
import { type ReactNode, useMemo, useState } from 'react';
import type { Environment } from '../../system/programs.ts';
import { words } from '../../text/lists.ts';
import { capitalised, counted, grouped } from '../../text/wording.ts';
import type { AgentView } from '../../tooling/across-agents/agent-view.ts';
import { costAtStart, whatItGets } from '../../tooling/across-agents/report.ts';
import { type Artifact, qualifiedName } from '../../tooling/catalog/artifact.ts';
import type { ToolingFinding } from '../../tooling/catalog/finding.ts';
import { byKind, factsAbout, KIND_NAMES, remarksOn } from '../../tooling/catalog/report.ts';
import { show, type Terminal } from '../terminal/show.tsx';
import { filterKeys, filterStatus } from '../widgets/filter.ts';
import { Frame, useBody } from '../widgets/frame.tsx';
import { doubt, faint, type Line, STRETCH, strong, wrapped } from '../widgets/line.ts';
import { cursorKeys, ListPane, restingRow } from '../widgets/list.tsx';
import { inside, Pane, sideBySide } from '../widgets/pane.tsx';
import { useShell } from '../widgets/shell.ts';

interface Listing {
  project: string;
  artifacts: Artifact[];
  agents?: AgentView[];
  findings?: ToolingFinding[];
  /** Whether CLAUDE.md is in step. */
  verdict: string;
}

/** A row that is no artifact: an agent or a finding. */
interface Note {
  title: string;
  line: Line;
  paragraphs: string[];
}

type Row = string | Artifact | Note;
const isHeading = (row: Row): row is string => typeof row === 'string';

function rowsOf(artifacts: Artifact[], filter: string): Row[] {
  const wanted = words(filter.toLowerCase());
  const holds = (text: string): boolean => wanted.every((word) => text.toLowerCase().includes(word));
  const isNamed = (it: Artifact): boolean =>
    holds([qualifiedName(it), it.kind, it.scope, it.group, ...remarksOn(it)].join(' '));
  const isDescribed = (it: Artifact): boolean => holds([qualifiedName(it), it.description, ...it.keywords].join(' '));
  const matching = artifacts.filter((it) => isNamed(it) || isDescribed(it));
  return byKind(matching).flatMap(([kind, group]) => [
    `${capitalised(KIND_NAMES[kind][1])} (${grouped(group.length)})`,
    ...group.toSorted((a, b) => Number(isNamed(b)) - Number(isNamed(a))),
  ]);
}

function notesOf({ agents = [], findings = [] }: Pick<Listing, 'agents' | 'findings'>, filter: string): Row[] {
  const wanted = words(filter.toLowerCase());
  const holdsAll = ({ title }: Note): boolean => wanted.every((word) => title.toLowerCase().includes(word));
  const section = (heading: string, notes: Note[]): Row[] => {
    const matching = notes.filter(holdsAll);
    return matching.length > 0 ? [`${heading} (${grouped(matching.length)})`, ...matching] : [];
  };
  const ofAgent = (agent: AgentView): Note => ({
    title: agent.name,
    line: ['  ', agent.name, STRETCH, faint(counted(agent.tokens, 'token'))],
    paragraphs: [`Cost: ${costAtStart(agent)}`, ...whatItGets(agent)],
  });
  const ofFinding = ({ path, line, message, mend }: ToolingFinding): Note => {
    const title = line ? `${path}:${line}` : path;
    return { title, line: [doubt('! '), title], paragraphs: [message, mend] };
  };
  return [...section('What each agent gets', agents.map(ofAgent)), ...section('Findings', findings.map(ofFinding))];
}

const titleOf = (row: Artifact | Note): string => ('title' in row ? row.title : qualifiedName(row));

function drawRow(row: Row): Line {
  if (isHeading(row)) return [faint(row)];
  if ('title' in row) return row.line;
  const remarks = remarksOn(row).filter((remark) => remark !== 'warning');
  return [row.warnings.length > 0 ? doubt('! ') : '  ', qualifiedName(row), STRETCH, faint(remarks[0] ?? row.scope)];
}

function detailLines(artifact: Artifact | Note, width: number): Line[] {
  if ('title' in artifact) return artifact.paragraphs.flatMap((text) => wrapped(text, width, undefined, 2));
  const blocks = [
    artifact.warnings.flatMap((warning) => wrapped(`! ${warning}`, width, 'doubt', 2)),
    factsAbout(artifact).flatMap(([label, value]) => wrapped(`${label}: ${value}`, width, undefined, 2)),
    artifact.description ? artifact.description.split('\n').flatMap((line) => wrapped(line, width)) : [],
  ];
  return blocks.filter((block) => block.length > 0).flatMap((block, place) => (place > 0 ? [[], ...block] : block));
}

export function ToolsBrowser({
  project,
  artifacts,
  agents,
  findings,
  verdict,
  leave,
}: Listing & { leave(): void }): ReactNode {
  const shell = useShell();
  const [listArea, detailArea] = sideBySide(useBody(), 0.45);
  const [view, look] = useState({ filter: '', cursor: 0 });
  const rows = useMemo(
    () => [...rowsOf(artifacts, view.filter), ...notesOf({ agents, findings }, view.filter)],
    [artifacts, agents, findings, view.filter],
  );
  const cursor = restingRow(rows, view.cursor, isHeading);
  const row = rows[cursor];
  const artifact = row === undefined || isHeading(row) ? undefined : row;
  const details = artifact ? detailLines(artifact, inside(detailArea).width) : [];
  const read = artifact && {
    run: () => shell.read({ title: titleOf(artifact), linesFor: (width) => detailLines(artifact, width) }),
  };
  return (
    <Frame
      header={[strong(' discover tools  '), basename(project)]}
      note={[' ', verdict]}
      actions={{
        ...cursorKeys(rows, cursor, inside(listArea).height, (to) => look({ ...view, cursor: to }), isHeading),
        open: read && { label: 'read', ...read },
        accept: { label: 'done', run: leave },
        back: { run: leave },
        ...filterKeys(shell, view.filter, (filter) => look({ filter, cursor: 0 })),
        quit: { label: 'quit', run: leave },
      }}
    >
      <Box>
        <ListPane
          area={listArea}
          title="Tools"
          status={filterStatus(view.filter)}
          rows={rows}
          cursor={cursor}
          draw={drawRow}
          empty="Nothing matches."
          isFocused
        />
        <Pane
          area={detailArea}
          title={artifact ? titleOf(artifact) : 'Details'}
          status={details.length > inside(detailArea).height ? [STRETCH, faint('→ more')] : []}
          lines={details}
        />
      </Box>
    </Frame>
  );
}

export function browseTools(terminal: Terminal, env: Environment, listing: Listing): Promise<'left' | 'interrupted'> {
  return show<'left'>(terminal, env, (_, finish) => <ToolsBrowser {...listing} leave={() => finish('left')} />);
}
