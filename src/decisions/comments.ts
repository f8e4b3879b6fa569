// What JSON.parse passes over in a file that people edit and merge.
import { getNodeValue, type Node, parseTree, visit } from 'jsonc-parser';
import { countLines } from '../text/decode.ts';

/** A merge can leave text that parses, but in which the later of two values silently wins. */
export function refuseRepeatedKeys(text: string): void {
  const open: Set<string>[] = [];
  visit(text, {
    onObjectBegin: () => void open.push(new Set()),
    onObjectEnd: () => void open.pop(),
    onObjectProperty: (key, _offset, _length, line) => {
      if (open.at(-1)?.has(key))
        throw new Error(
          `"${key}" stands twice in one object (line ${line + 1}), as after a merge. Keep both values, each in an entry of its own`,
        );
      open.at(-1)?.add(key);
    },
  });
}

export function refuseConflictMarkers(text: string): void {
  const at = text.search(/^(<{7}|={7}|>{7})/m);
  if (at !== -1) throw new Error(`it has an unresolved merge conflict at line ${countLines(`${text.slice(0, at)}x`)}`);
}

interface Anchor {
  /** The same in every version of the file. */
  id: string;
  field: string;
  node: Node;
}

/** Each field, followed by its entries. */
function anchorsIn(text: string): Anchor[] {
  return (parseTree(text)?.children ?? []).flatMap((node) => {
    const [name, value] = node.children ?? [];
    const field = String(name?.value);
    const entries = (value?.children ?? []).map((entry) => {
      const key = entry.type === 'property' ? entry.children?.[0]?.value : (entry.value ?? getNodeValue(entry)?.item);
      return { id: `${field} ${String(key).replace(/^\.?\/|\/$/g, '')}`, field, node: entry };
    });
    return [{ id: field, field, node }, ...entries];
  });
}

/** Puts each comment of `old` above the entry that it stood in, beside or before, or above its list if that has gone. */
export function withCommentsOf(old: string, fresh: string): string {
  const [before, after] = [anchorsIn(old), anchorsIn(fresh)];
  const comments = new Map<number, string[]>();
  const onComment = (offset: number, length: number): void => {
    const lineStart = old.lastIndexOf('\n', offset) + 1;
    const isBeside = ({ id, field, node }: Anchor): boolean => {
      const end = node.offset + node.length;
      return node.offset < offset && (node.offset >= lineStart || (id !== field && end > lineStart));
    };
    const anchor = before.findLast(isBeside) ?? before.find(({ node }) => node.offset > offset);
    const place = after.find(({ id }) => id === anchor?.id) ?? after.find(({ id }) => id === anchor?.field);
    const at = place?.node.offset ?? fresh.length;
    comments.set(at, [...(comments.get(at) ?? []), old.slice(offset, offset + length)]);
  };
  visit(old, { onComment }, { allowTrailingComma: true });
  return [...comments]
    .sort(([a], [b]) => b - a)
    .reduce((text, [at, lines]) => {
      const indent = text.slice(text.lastIndexOf('\n', at - 1) + 1, at);
      return text.slice(0, at) + lines.map((line) => `${line}\n${indent}`).join('') + text.slice(at);
    }, fresh);
}
