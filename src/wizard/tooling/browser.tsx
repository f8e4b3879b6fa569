import { basename } from 'node:path';
import { Box } from 'ink';
import { type ReactNode, useMemo, useState } from 'react';
import type { Environment } from '../../system/programs.ts';
import { words } from '../../text/lists.ts';
import { capitalised, grouped } from '../../text/wording.ts';
import { type Artifact, qualifiedName } from '../../tooling/catalog/artifact.ts';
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
  /** Whether CLAUDE.md is in step. */
  verdict: string;
}

type Row = string | Artifact;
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

function drawRow(row: Row): Line {
  if (isHeading(row)) return [faint(row)];
  const remarks = remarksOn(row).filter((remark) => remark !== 'warning');
  return [row.warnings.length > 0 ? doubt('! ') : '  ', qualifiedName(row), STRETCH, faint(remarks[0] ?? row.scope)];
}

function detailLines(artifact: Artifact, width: number): Line[] {
  const blocks = [
    artifact.warnings.flatMap((warning) => wrapped(`! ${warning}`, width, 'doubt', 2)),
    factsAbout(artifact).flatMap(([label, value]) => wrapped(`${label}: ${value}`, width, undefined, 2)),
    artifact.description ? artifact.description.split('\n').flatMap((line) => wrapped(line, width)) : [],
  ];
  return blocks.filter((block) => block.length > 0).flatMap((block, place) => (place > 0 ? [[], ...block] : block));
}

export function ToolsBrowser({ project, artifacts, verdict, leave }: Listing & { leave(): void }): ReactNode {
  const shell = useShell();
  const [listArea, detailArea] = sideBySide(useBody(), 0.45);
  const [view, look] = useState({ filter: '', cursor: 0 });
  const rows = useMemo(() => rowsOf(artifacts, view.filter), [artifacts, view.filter]);
  const cursor = restingRow(rows, view.cursor, isHeading);
  const row = rows[cursor];
  const artifact = row === undefined || isHeading(row) ? undefined : row;
  const details = artifact ? detailLines(artifact, inside(detailArea).width) : [];
  const read = artifact && {
    run: () => shell.read({ title: qualifiedName(artifact), linesFor: (width) => detailLines(artifact, width) }),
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
          title={artifact ? qualifiedName(artifact) : 'Details'}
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
