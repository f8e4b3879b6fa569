/** About 5,000 tokens, even of dense text such as paths. */
const PAGE_BYTES = 15_000;

/** Cut between lines. A line that is too long goes on in the next. */
export function pagesOf(text: string, mostBytes = PAGE_BYTES): string[] {
  const piece = new RegExp(`.{1,${mostBytes >> 2}}`, 'gsu');
  const lines = text
    .split('\n')
    .flatMap((line) => (Buffer.byteLength(line) < mostBytes ? line : (line.match(piece) ?? [])));
  const pages: string[][] = [];
  let room = -1;
  for (const line of lines) {
    const bytes = Buffer.byteLength(line) + 1;
    if (bytes > room) room = pages.push([]) && mostBytes;
    pages.at(-1)?.push(line);
    room -= bytes;
  }
  return pages.map((page) => page.join('\n'));
}
