import { expect, test } from 'vitest';
import { code, escaped, table } from '../../src/text/markdown.ts';
import { fit } from '../../src/wizard/widgets/line.ts';
import { markdownLines } from '../../src/wizard/widgets/markdown-lines.ts';

const shown = (markdown, width = 40) =>
  markdownLines(markdown, width).map((line) =>
    fit(line, width)
      .map(({ text }) => text)
      .join('')
      .trimEnd(),
  );

test('marks are rendered, and foreign text stays as it was', () => {
  const markdown = `## Kiln\n\n- **Name:** ${escaped('<b>*a*_ &amp;')}\n- ${code('__init__`.py')}`;
  expect(shown(markdown)).toEqual(['Kiln', '', '• Name: <b>*a*_ &amp;', '• __init__`.py']);
});

test('a table wraps its widest column, and becomes records where that is not enough', () => {
  const markdown = table(['Path', 'Why'], [[code('a|b'), 'one two three four five']]);
  expect(shown(markdown, 20)).toEqual(['Path  Why', '────  ──────────────', 'a|b   one two three', '      four five']);
  expect(shown(markdown, 18)).toEqual(['• Path: a|b', '  Why: one two', '  three four five']);
});
