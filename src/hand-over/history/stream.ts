// Turns `git fast-export --no-data` into input for `git fast-import`. Text here has a character for each byte.
import { pathFromGit } from '../../survey/git/changes.ts';
import type { VersionTest } from './filter.ts';

interface Commit {
  mark: string;
  id: string;
  /** Author, committer and message. */
  heading: string;
  parents: string[];
  changes: string[];
}

const SCRATCH_REF = 'refs/discover/scratch';
const ESCAPES: Record<string, string> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };

function unquoted(path: string): string {
  if (!path.startsWith('"')) return path;
  return path
    .slice(1, -1)
    .replace(/\\([0-7]{3}|.)/g, (_, code: string) =>
      code.length === 3 ? String.fromCharCode(Number.parseInt(code, 8)) : (ESCAPES[code] ?? code),
    );
}

function quoted(path: string): string {
  return `"${path.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`;
}

async function* commitsIn(output: AsyncIterable<string>): AsyncGenerator<Commit> {
  let text = '';
  let commit: Commit | undefined;
  for await (const piece of output) {
    text += piece;
    let start = 0;
    for (let end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', start)) {
      const line = text.slice(start, end);
      const word = line.split(' ', 1)[0];
      const value = line.slice(line.indexOf(' ') + 1);
      const next = end + 1 + (word === 'data' ? Number(value) : 0);
      if (next > text.length) break;
      if (word === 'commit' || word === 'reset') {
        if (commit) yield commit;
        commit = word === 'commit' ? { mark: '', id: '', heading: '', parents: [], changes: [] } : undefined;
      } else if (commit) {
        if (word === 'mark') commit.mark = value;
        else if (word === 'original-oid') commit.id = value;
        else if (word === 'from' || word === 'merge') commit.parents.push(value);
        else if (word === 'M' || word === 'D') commit.changes.push(line);
        else if (word !== '') commit.heading += text.slice(start, next);
      }
      start = next;
    }
    text = text.slice(start);
  }
  if (commit) yield commit;
}

export interface HistoryRewrite {
  isKept: VersionTest;
  /** Is taken off every path. */
  prefix: string;
  /** The commit of each ref that is wanted. */
  refs: Map<string, string>;
  onCommit(count: number): void;
}

/** A commit of which no change is left goes, as its message would tell of what was left out. */
export async function* rewritten(
  exported: AsyncIterable<string>,
  { isKept, prefix, refs, onCommit }: HistoryRewrite,
): AsyncGenerator<string> {
  // By mark and by id: the commit itself, or the nearest ancestor that stays.
  const standIns = new Map<string, string | undefined>();
  const written = new Set<string>();
  const prefixBytes = Buffer.byteLength(prefix);
  let count = 0;
  for await (const { mark, id, heading, parents, changes } of commitsIn(exported)) {
    onCommit(++count);
    let [deleted, modified] = ['', ''];
    for (const change of changes) {
      const [, mode, blob, spelled = ''] = /^(?:M (\d+) (\w+)|D) (.*)$/s.exec(change) ?? [];
      const path = unquoted(spelled);
      if (blob && isKept(pathFromGit(path), blob)) {
        written.add(path);
        modified += `M ${mode} ${blob} ${quoted(path.slice(prefixBytes))}\n`;
      } else if (written.has(path)) deleted += `D ${quoted(path.slice(prefixBytes))}\n`;
    }
    const [first, ...others] = parents.map((parent) => standIns.get(parent));
    const standIn = deleted || modified ? mark : first;
    standIns.set(mark, standIn).set(id, standIn);
    if (standIn !== mark) continue;
    const merges = [...new Set(others)].filter((other) => other && other !== first).map((other) => `merge ${other}\n`);
    const start = `${first ? '' : `reset ${SCRATCH_REF}\n`}commit ${SCRATCH_REF}\nmark ${mark}\n${heading}\n`;
    // Deletions go first, since a folder may take the name of a file.
    yield `${start}${first ? `from ${first}\n` : ''}${merges.join('')}${deleted}${modified}\n`;
  }
  for (const [ref, id] of refs) if (standIns.get(id)) yield `reset ${ref}\nfrom ${standIns.get(id)}\n\n`;
  yield `reset ${SCRATCH_REF}\n\ndone\n`;
}
