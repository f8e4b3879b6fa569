// The inventory for an agent's context: what matters most, at a bounded size, and any section on request.

import { paragraphs } from '../../text/markdown.ts';
import { pagesOf } from '../../text/pages.ts';
import type { Inventory } from '../inventory.ts';
import { sourceCode, testSuites } from './code.ts';
import { componentMap } from './components.ts';
import { dispatchMapping, summary } from './conclusion.ts';
import { additions, exclusions, lead, metadata, notes, sourceAvailability } from './front.ts';
import { needs, setup } from './setup.ts';

/** Each part, with the most bytes that it may take. They fit one page together. */
const PARTS: [(inventory: Inventory) => string, number][] = [
  [lead, 800],
  [setup, 1200],
  [componentMap, 2000],
  [needs, 700],
  [exclusions, 1500],
  [additions, 400],
  [notes, 500],
  [metadata, 700],
  [sourceAvailability, 700],
  [sourceCode, 700],
  [testSuites, 400],
  [summary, 900],
  [dispatchMapping, 2600],
];

export function digest(inventory: Inventory): string {
  const parts = PARTS.map(([write, mostBytes]) => {
    const [start, rest] = pagesOf(write(inventory), mostBytes);
    return rest === undefined ? start : `${start}\n(cut short)`;
  });
  const sections = Object.entries(inventory)
    .filter(([name, value]) => typeof value === 'object' && value !== null && name !== 'exclusionTrail')
    .map(([name, value]) => (Array.isArray(value) ? `${name} (${value.length})` : name));
  return paragraphs(...parts, `Ask for any of these whole, with \`section\`: ${sections.join(', ')}.`);
}

/** A line of JSON for each entry. Undefined when there is no such section. */
export function sectionOf(inventory: Inventory, name: string): string | undefined {
  const value: unknown = Object.entries(inventory).find(([key]) => key.toLowerCase() === name.toLowerCase())?.[1];
  if (!Array.isArray(value)) return JSON.stringify(value, null, 1);
  return value.map((entry) => JSON.stringify(entry)).join('\n') || 'None.';
}
