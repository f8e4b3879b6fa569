import { findNodeAtLocation, getNodeValue, type Node, parseTree } from 'jsonc-parser';

/** Sets the value at a path, or with `adds`, puts it at the end of the list there unless it is in it. */
export interface JsonEdit {
  path: string[];
  value: unknown;
  adds?: boolean;
}

function appended(text: string, container: Node, key: string | undefined, value: unknown): string {
  const ending = text.includes('\r\n') ? '\r\n' : '\n';
  const step = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const indentAt = (offset: number): string =>
    /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1))?.[0] ?? '';
  const label = key === undefined ? '' : `${JSON.stringify(key)}: `;
  const onLines = (indent: string): string =>
    `\n${label}${JSON.stringify(value, null, step)}`.replaceAll('\n', ending + indent);
  const last = container.children?.at(-1);
  const at = last ? last.offset + last.length : container.offset + 1;
  const outer = indentAt(container.offset);
  const isOnOneLine = !text.slice(container.offset, last?.offset ?? container.offset + container.length).includes('\n');
  const addition = last
    ? `,${isOnOneLine ? ` ${label}${JSON.stringify(value)}` : onLines(indentAt(last.offset))}`
    : onLines(outer + step) + (isOnOneLine ? ending + outer : '');
  return text.slice(0, at) + addition + text.slice(at);
}

/** Every other character stays. The library's own `modify` lays out the neighbouring values anew. */
export function editedJson(text: string, { path, value, adds }: JsonEdit): string {
  const root = parseTree(text, [], { allowTrailingComma: true });
  for (let depth = path.length; root && depth >= 0; depth--) {
    const node = findNodeAtLocation(root, path.slice(0, depth));
    if (!node) continue;
    const [key, ...deeper] = path.slice(depth);
    if (key === undefined && !adds)
      return text.slice(0, node.offset) + JSON.stringify(value) + text.slice(node.offset + node.length);
    const wanted = key === undefined ? 'array' : 'object';
    if (node.type !== wanted) throw new Error(`"${path.slice(0, depth).join('.')}" is not an ${wanted}`);
    const isThere = (item: Node): boolean => JSON.stringify(getNodeValue(item)) === JSON.stringify(value);
    if (key === undefined) return node.children?.some(isThere) ? text : appended(text, node, undefined, value);
    const nested = deeper.reduceRight((inner: unknown, name) => ({ [name]: inner }), adds ? [value] : value);
    return appended(text, node, key, nested);
  }
  throw new Error('it holds no JSON');
}
