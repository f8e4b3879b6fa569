import { PHASES, type Phase } from '../../../survey/survey.ts';
import { sum } from '../../../text/lists.ts';
import type { Area } from '../../widgets/pane.tsx';

export interface Layout {
  /** Rows of panes, from the top. */
  shelves: { phase: Phase; area: Area }[][];
  /** The phases that get one line each, below the panes. */
  folded: Phase[];
}

const BORDERS = 2;
const LEAST = { width: 38, height: BORDERS + 1 };

/** The filesystem has the top, and all the room that the others do not need. `needs` counts rows worth showing. */
export function layOut({ width, height }: Area, needs: Record<Phase, number>, focus: Phase | undefined): Layout {
  const others = PHASES.filter((phase) => phase !== 'filesystem' && (needs[phase] > 0 || phase === focus));
  const across = Math.max(Math.floor(width / LEAST.width), 2);
  const wanted: Phase[][] = [['filesystem'], others.slice(0, across), others.slice(across)];
  // The filesystem keeps half of the height. Where the chosen pane cannot stand below it, that takes its place.
  const shown = wanted.filter(({ length }, place) => length > 0 && place * (LEAST.height + 1) <= height / 2);
  const groups = focus && !shown.flat().includes(focus) ? [[focus]] : shown;
  const folded = PHASES.filter((phase) => !groups.flat().includes(phase)).slice(0, Math.max(height - LEAST.height, 0));

  const room = height - folded.length;
  const most = Math.max(
    Math.floor(Math.max(room / 2, room - needs.filesystem - BORDERS) / (groups.length - 1)),
    LEAST.height,
  );
  const heightOf = (group: Phase[]): number =>
    Math.min(Math.max(...group.map((phase) => needs[phase]), 1) + BORDERS, most);
  const shelves = groups.map((group, place) => {
    const edge = (at: number): number => Math.floor((width * at) / group.length);
    const rows = place === 0 ? room - sum(groups.slice(1), heightOf) : heightOf(group);
    return group.map((phase, at) => ({ phase, area: { width: edge(at + 1) - edge(at), height: rows } }));
  });
  return { shelves, folded };
}
