import { dirname, join, parse, sep } from 'node:path';
import { attempt, type Files } from '../../system/files.ts';
import { forwardSlashes } from '../../target/target.ts';

const MOST_HOPS = 40;

export interface LinkRoute {
  /** Every link on the way, be it to a folder. */
  hops: string[];
  /** Real and absolute. A folder ends in a slash. */
  end: string;
}

/** Follows a link as the operating system would. Undefined when it leads nowhere. */
export function routeOf(files: Files, link: string): LinkRoute | undefined {
  const hops: string[] = [];
  const ahead = [link.slice(link.lastIndexOf('/') + 1)];
  let at = dirname(link);
  let isFolder = true;
  for (let name = ahead.shift(); name !== undefined; name = ahead.shift()) {
    const next = join(at, name);
    const stats = attempt(() => files.statLink(next));
    if (!stats || hops.length > MOST_HOPS) return undefined;
    if (!stats.isSymbolicLink()) {
      [at, isFolder] = [next, stats.isDirectory()];
      continue;
    }
    hops.push(forwardSlashes(next));
    const text = files.readLink(next);
    const { root } = parse(text);
    ahead.unshift(...text.slice(root.length).split(sep));
    if (root) at = root;
  }
  return { hops, end: isFolder ? forwardSlashes(join(at, sep)) : forwardSlashes(at) };
}
