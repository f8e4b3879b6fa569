// Which packets a run takes, and in what order.
import { PRIORITIES } from '../../decisions/decisions.ts';
import type { Resurvey } from '../../session/resurvey.ts';
import { ArgumentError } from '../../system/errors.ts';
import { compareText } from '../../text/lists.ts';
import { counted, grouped, shortList } from '../../text/wording.ts';
import type { Packet } from '../packets/packet-list.ts';
import type { RunOptions } from './options.ts';
import { touchedSince } from './touched.ts';

function requireKnown(what: string, typed: string[], known: readonly string[]): void {
  const all = new Set(known);
  const unknown = typed.find((one) => !all.has(one));
  if (unknown !== undefined)
    throw new ArgumentError(`There is no ${what} "${unknown}". Choose from: ${shortList([...all], 8)}.`);
}

/** By priority, and each after those that it waits for. */
function inOrderOfWork(packets: Packet[]): Packet[] {
  const left = new Map(packets.map((packet) => [packet.id, packet]));
  const ordered: Packet[] = [];
  const visit = (id: string): void => {
    const packet = left.get(id);
    if (!packet) return;
    left.delete(id);
    for (const other of packet.after) visit(other);
    ordered.push(packet);
  };
  for (const { id } of packets.toSorted((a, b) => compareText(a.priority, b.priority))) visit(id);
  return ordered;
}

export async function choosePackets(surveyed: Resurvey, all: Packet[], options: RunOptions): Promise<Packet[]> {
  const { plan, inventory } = surveyed;
  const { packet: ids = [], since, maxTokens = Number.POSITIVE_INFINITY } = options;
  const bare = (path: string): string => path.replace(/^\.\/(?=.)|\/$/g, '') || '.';
  const priorities = (options.priority ?? []).map((typed) => typed.toUpperCase());
  const named = (options.component ?? []).map(bare);
  requireKnown(
    'packet',
    ids,
    all.map(({ id }) => id),
  );
  requireKnown('priority', priorities, PRIORITIES);
  requireKnown(
    'component',
    named,
    inventory.components.flatMap(({ name, path }) => [name, bare(path)]),
  );
  const components = inventory.components
    .filter(({ name, path }) => named.includes(name) || named.includes(bare(path)))
    .map(({ path }) => path);
  const isTouched = since === undefined ? undefined : await touchedSince(plan.system, plan.target.location, since);
  const wanted = all.filter(
    (packet) =>
      packet.state !== 'done' &&
      (ids.length === 0 || ids.includes(packet.id)) &&
      (priorities.length === 0 || priorities.includes(packet.priority)) &&
      (named.length === 0 || packet.components.some((path) => components.includes(path))) &&
      (!isTouched || packet.paths.some(isTouched)),
  );
  let room = maxTokens;
  const leftOut = new Set<string>();
  const chosen = inOrderOfWork(wanted).filter(({ id, tokens, after }) => {
    const fits = tokens <= room && !after.some((other) => leftOut.has(other));
    if (fits) room -= tokens;
    else leftOut.add(id);
    return fits;
  });
  if (leftOut.size > 0)
    plan.notify(
      `To stay within ${grouped(maxTokens)} tokens, ${counted(leftOut.size, 'packet')} must wait for another run.`,
    );
  return chosen;
}
