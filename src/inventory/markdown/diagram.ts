import type { BackingService } from '../../survey/runtime/backing-services.ts';
import { unique } from '../../text/lists.ts';
import { grouped } from '../../text/wording.ts';
import type { Component } from '../visible/components.ts';

const FEWEST_COMPONENTS = 2;
const MOST_SERVICES = 8;
const MOST_NODES = 18;

/** Mermaid reads `#35;` as that character, so that no name can end its label or become markup. */
function label(name: string): string {
  return name.slice(-40).replace(/[^\p{L}\d ./@:_-]/gu, (sign) => `#${sign.codePointAt(0)};`);
}

/** What uses what. It takes the most important first, and leaves out what stands alone and services that are not needed. */
export function componentDiagram(components: Component[], services: BackingService[]): string {
  const parts = components.filter(({ kind }) => kind !== 'workspace');
  const needed = services.filter(({ need }) => need !== 'optional' && need !== 'test').slice(0, MOST_SERVICES);
  const servicesOf = ({ backingServices }: Component): BackingService[] =>
    needed.filter(({ name }) => backingServices.includes(name));
  const used = new Set(parts.flatMap(({ dependsOn }) => dependsOn));
  const shown = parts
    .filter((part) => part.dependsOn.length > 0 || used.has(part.path) || servicesOf(part).length > 0)
    .slice(0, MOST_NODES);
  if (shown.length < FEWEST_COMPONENTS) return '';
  const ids = new Map(shown.map(({ path }, place) => [path, `c${place + 1}`]));
  const serviceId = (service: BackingService): string => `s${needed.indexOf(service) + 1}`;
  const lines = shown.map((part) => {
    const targets = [...part.dependsOn.flatMap((other) => ids.get(other) ?? []), ...servicesOf(part).map(serviceId)];
    return `  ${ids.get(part.path)}["${label(part.name)}"]${targets.length > 0 ? ` --> ${targets.join(' & ')}` : ''}`;
  });
  const stores = unique(shown.flatMap(servicesOf)).map((one) => `  ${serviceId(one)}[("${label(one.name)}")]`);
  const note =
    shown.length < parts.length ? `\n\nThe diagram shows ${shown.length} of ${grouped(parts.length)} components.` : '';
  return ['```mermaid', 'flowchart LR', ...lines, ...stores, '```'].join('\n') + note;
}
