import chalk from 'chalk';
import { Box, Text } from 'ink';
import type { ReactNode } from 'react';
import { fit, type Line, type Span, STRETCH, type Tone } from './line.ts';

// The terminal's own palette, without the yellow and blue that vanish on light and dark themes.
const STYLES: Record<Tone, (text: string) => string> = {
  strong: chalk.bold,
  faint: chalk.dim,
  accent: chalk.cyan.bold,
  good: chalk.green,
  doubt: chalk.magenta,
  bad: chalk.red,
};

const LIGHT = { topLeft: '┌', topRight: '┐', bottomLeft: '└', bottomRight: '┘', rule: '─', side: '│' };
const HEAVY = { topLeft: '┏', topRight: '┓', bottomLeft: '┗', bottomRight: '┛', rule: '━', side: '┃' };

// A pane is one string to Ink. An element for each span would make a large window slow to answer a key.
function styled({ text, tone }: Span): string {
  return tone ? STYLES[tone](text) : text;
}

function Rows({ rows, width }: { rows: Span[][]; width: number }): ReactNode {
  if (rows.length === 0) return null;
  return (
    <Box flexShrink={0} width={width} height={rows.length}>
      <Text>{rows.map((spans) => spans.map(styled).join('')).join('\n')}</Text>
    </Box>
  );
}

/** Each line is cut to the width; none ever wraps. */
export function Lines({ lines, width }: { lines: Line[]; width: number }): ReactNode {
  return <Rows rows={lines.map((line) => fit(line, width))} width={width} />;
}

export interface Area {
  width: number;
  height: number;
}

/** What is left of an area within a pane's border and padding. */
export function inside({ width, height }: Area): Area {
  return { width: width - 4, height: Math.max(height - 2, 0) };
}

/** Two areas side by side; the first gets this share of the width. */
export function sideBySide({ width, height }: Area, share: number): [Area, Area] {
  const left = Math.floor(width * share);
  return [
    { width: left, height },
    { width: width - left, height },
  ];
}

/** Two areas, one above the other; the first gets this many rows. */
export function stacked({ width, height }: Area, rows: number): [Area, Area] {
  return [
    { width, height: rows },
    { width, height: height - rows },
  ];
}

interface PaneProps {
  area: Area;
  title: string;
  /** Shown in the border after the title; what follows a STRETCH goes to its right end. */
  status?: Line;
  isFocused?: boolean;
  lines?: Line[];
  children?: ReactNode;
}

export function Pane({ area, title, status = [], isFocused = false, lines = [], children }: PaneProps): ReactNode {
  const room = inside(area);
  if (area.height < 2) return null;
  // Focus shows in the weight of the border, not in colour alone.
  const { topLeft, topRight, bottomLeft, bottomRight, rule, side } = isFocused ? HEAVY : LIGHT;
  const border = (text: string): Span => ({ text, tone: isFocused ? 'accent' : 'faint' });
  const split = status.includes(STRETCH) ? status.indexOf(STRETCH) : status.length;
  const [beside, atEnd] = [status.slice(0, split), status.slice(split + 1)];
  const heading = fit(
    [{ text: ` ${title} `, tone: isFocused ? 'accent' : 'strong' }, ...padded(beside), STRETCH, ...padded(atEnd)],
    area.width - 2,
  );
  const top = heading.map((span) => (span.isPadding ? border(rule.repeat(span.text.length)) : span));
  const body = Array.from({ length: room.height }, (_, row) => [
    border(`${side} `),
    ...fit(lines[row] ?? [], room.width),
    border(` ${side}`),
  ]);
  const rows = [
    [border(topLeft), ...top, border(topRight)],
    ...body,
    [border(bottomLeft + rule.repeat(area.width - 2) + bottomRight)],
  ];
  return (
    <Box flexShrink={0} width={area.width} height={area.height}>
      <Rows rows={rows} width={area.width} />
      {children && (
        <Box position="absolute" marginLeft={2} marginTop={1 + lines.length} flexDirection="column">
          {children}
        </Box>
      )}
    </Box>
  );
}

function padded(line: Line): Line {
  return line.length > 0 ? [' ', ...line, ' '] : [];
}
