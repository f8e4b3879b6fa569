import { grouped } from '../../text/wording.ts';
import type { Component } from '../visible/components.ts';

const FEWEST_COMPONENTS = 4;
const MOST_NODES = 18;

/** Mermaid reads `#35;` as that character, so that no name can end its label or become markup. */
function label(name: string): string {
  return name.slice(-40).replace(/[^\p{L}\d ./@:_-]/gu, (sign) => `#${sign.codePointAt(0)};`);
}

/** Which component uses which. It takes the most important first, and leaves out those that stand alone. */
export function componentDiagram(components: Component[]): string {
  const parts = components.filter(({ kind }) => kind !== 'workspace');
  if (parts.length < FEWEST_COMPONENTS) return '';
  const used = new Set(parts.flatMap(({ dependsOn }) => dependsOn));
  const joined = parts.filter(({ path, dependsOn }) => dependsOn.length > 0 || used.has(path));
  const shown = (joined.length > 0 ? joined : parts).slice(0, MOST_NODES);
  const ids = new Map(shown.map(({ path }, place) => [path, `c${place + 1}`]));
  const lines = shown.map(({ path, name, dependsOn }) => {
    const targets = dependsOn.flatMap((other) => ids.get(other) ?? []);
    return `  ${ids.get(path)}["${label(name)}"]${targets.length > 0 ? ` --> ${targets.join(' & ')}` : ''}`;
  });
  const note =
    shown.length < parts.length ? `\n\nThe diagram shows ${shown.length} of ${grouped(parts.length)} components.` : '';
  return ['```mermaid', 'flowchart LR', ...lines, '```'].join('\n') + note;
}
