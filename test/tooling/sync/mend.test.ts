import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mend } from '../../../src/tooling/sync/mend.ts';
import { toolsetOf } from '../../../src/tooling/sync/toolset.ts';
import { catalogOf } from './catalog.ts';

const HEAD = '## 📚 AVAILABLE TOOLS\n\n';
const mended = (text, names, isAsciiOnly = false) => mend(text, toolsetOf(catalogOf(names)), isAsciiOnly);

/** Each lists `pay` and `ship`, and then `pay` and `audit`. */
const FORMS = [
  ['**Skills** (2):\n- Universal (2): pay, ship\n\n**Modules** (2): ONE, two\n'],
  ['### Skills (2)\n\n**Universal (2)**: `pay`, `ship`\n\n---\n\n### MCP servers (1)\n- db\n'],
  ['### Skills (2)\n- pay\n- ship\n\n**Modules** (2): one, two\n'],
  ['**Skills (2):** pay, ship\n\n**Workflows** (1): release-train\n'],
  ['Skills: pay, ship.\n'],
  ['- **Skills**: /pay, /ship\n- **Hooks**: fmt\n'],
  ['### 🛠 Available skills\n\n* **pay**\n* **ship**\n\nUse them for:\n- planning\n- testing\n'],
  ['### Skills\n\nThese load on demand, mostly.\n\npay, ship\n\nNote: careful\n'],
  ['### Skills\n- pay\n- ship\n- Ask before using these\n- Note: be careful\n\n```\n- fenced\n```\n<!--\n- old\n-->\n'],
  ['### Skills (2)\n#### Money (1)\n- pay\n#### Other (1)\n- ship\n'],
  ['**Skills** (2):\n- Universal (2): pay,\n  ship\n'],
  ['- Skills (2)\n  - pay\n  - ship\n'],
  ['### Skills\n\n#### pay\n\n#### `ship`\n', '### Skills\n\n#### pay\n\n#### `audit`\n'],
  ['| Kind | Names |\n|---|---|\n| Skills | pay, ship |\n'],
  ['### Skills\n- `pay` — Mine\n- `ship` — Sends\n  far away\n', '### Skills\n- `pay` — Mine\n- `audit` — Does it.\n'],
  ['### Skills\n- **pay:** Mine\n- **ship:** Sends\n', '### Skills\n- **pay:** Mine\n- **audit:** Does it.\n'],
  ['### Skills\n- [pay](a.md): Mine\n- [ship](b.md): Sends\n', '### Skills\n- [pay](a.md): Mine\n- audit: Does it.\n'],
  [
    '| Skill | Purpose |\n|---|---|\n| `pay` | Mine |\n| `ship` | Sends |\n',
    '| Skill | Purpose |\n|---|---|\n| `pay` | Mine |\n| `audit` | Does it. |\n',
  ],
  [
    '| Name | Type |\n|---|---|\n| pay | skill |\n| ship | skill |\n',
    '| Name | Type |\n|---|---|\n| pay | skill |\n| audit | skill |\n',
  ],
];

test.each(FORMS)('a section in step is left alone, and a change keeps its form: %j', (form, changed) => {
  expect(mended(HEAD + form, { skill: ['ship', 'pay'] })).toEqual({ discrepancies: [], text: HEAD + form });
  const { text, discrepancies } = mended(HEAD + form, { skill: ['audit', 'pay'] });
  expect(text).toBe(HEAD + (changed ?? form.replace('ship', 'audit')));
  expect(discrepancies).toEqual([
    { kind: 'skill', type: 'missing', name: 'audit' },
    { kind: 'skill', type: 'stale', name: 'ship' },
  ]);
});

test.each([
  '# Available Tools\n',
  'AVAILABLE TOOLS\n---\n',
  '#### **Available tools** (1) ####\n',
  '```\n## AVAILABLE TOOLS\n```\n<!--\n## AVAILABLE TOOLS\n-->\n## AVAILABLE TOOLS\n',
])('the section is found under %j', (heading) => {
  expect(mended(`${heading}Commands: \`/go <where>\`\n`, { command: ['go'] }).discrepancies).toEqual([]);
});

test('a new section is grouped, and none is added when there are no tools', () => {
  expect(mended('# Notes', {}).text).toBe('# Notes');
  expect(mended('# Notes', { skill: ['django-orm', 'django-urls', 'pay'], command: ['go'] }).text).toBe(
    `# Notes\n\n${HEAD}**Commands** (1):\n- Universal (1): /go\n\n**Skills** (3):\n- Universal (1): pay\n- Django-specific (2): django-orm, django-urls\n`,
  );
});

test('a renamed tool keeps its description, and wrong counts are named', () => {
  const section = (count, name) => `${HEAD}### Agents (${count})\n- ${name}: my words`;
  expect(mended(section(3, 'contract-validator'), { agent: ['django-contract-compliance-validator'] })).toEqual({
    text: section(1, 'django-contract-compliance-validator'),
    discrepancies: [
      { kind: 'agent', type: 'count', documented: 3, discovered: 1 },
      { kind: 'agent', type: 'renamed', from: 'contract-validator', name: 'django-contract-compliance-validator' },
    ],
  });
});

test('among too many names to pair up, the list is still mended but no rename is guessed', () => {
  const names = (count, suffix) => Array.from({ length: count }, (_, n) => `billing-report-${n}${suffix}`);
  const typesFor = (count) => {
    const skill = names(count, '-v2');
    const { text, discrepancies } = mended(`${HEAD}### Skills\n${names(count, '').join(', ')}\n`, { skill });
    expect(text.match(/billing[\w-]+/g).sort()).toEqual(skill.toSorted());
    return new Set(discrepancies.map(({ type }) => type));
  };
  expect(typesFor(3)).toEqual(new Set(['renamed']));
  expect(typesFor(400)).toEqual(new Set(['missing', 'stale']));
});

const odd = [
  'a, b',
  '`',
  '$&',
  'x\n## y',
  '<!--',
  'a|b',
  '@me',
  'none',
  'skills',
  'Note',
  'é📚',
  ' ',
  '**',
  '1',
  'hooks',
];
const name = fc.oneof(fc.constantFrom('pay', 'ship', 'django-a', 'django-b', ...odd), fc.string({ minLength: 1 }));
const names = fc.record({ skill: fc.array(name), agent: fc.array(name), command: fc.array(name) });

test('whatever the names, one change is enough and nothing outside the section moves', () => {
  const outside = fc
    .array(fc.constantFrom('text\n', '- pay\r\n', '\n', '```\n## AVAILABLE TOOLS\n```\n', '### Skills (9)\r\n'))
    .map((lines) => lines.join(''));
  const form = fc.constantFrom('', ...FORMS.map(([text]) => text));
  fc.assert(
    fc.property(outside, form, outside, names, names, fc.boolean(), (head, body, rest, first, second, isAsciiOnly) => {
      const tail = `# Rules\r\n${rest}end`;
      let text = head + HEAD + body + tail;
      for (const tools of [first, second]) {
        text = mended(text, tools, isAsciiOnly).text;
        expect([text.startsWith(head + HEAD.trim()), text.endsWith(`\n${tail}`)]).toEqual([true, true]);
        expect(mended(text, tools, isAsciiOnly)).toEqual({ discrepancies: [], text });
      }
    }),
    { seed: 7, numRuns: 300 },
  );
});

test('a section is added after any text, even an open fence', () => {
  const text = fc
    .array(fc.constantFrom('```', '~~~~', '<!--', '-->', '\n', '\r\n', 'a', '---'))
    .map((it) => it.join(''));
  fc.assert(
    fc.property(text, (before) => {
      const after = mended(before, { skill: ['pay'] }).text;
      expect(after.startsWith(before)).toBe(true);
      expect(mended(after, { skill: ['pay'] }).discrepancies).toEqual([]);
    }),
    { seed: 7 },
  );
});

test.each([
  ['- pay\n- Retired\n', '- pay\n'],
  ['- Retired\n- Gone\n- pay\n', '- pay\n'],
  ['On demand.\n\n- **Retired**\n- **pay**\n', 'On demand.\n\n- **pay**\n'],
  ['- Retired\n', '- pay\n'],
  ['- pay\n\nUse skills for:\n- Planning\n- Testing\n'],
  ['- pay\n- Careful.\n'],
  ['- Money\n  - pay\n'],
  ['- pay\n- Planned\n  - later\n'],
])('a capitalised word is a name only among names: %j', (before, after = before) => {
  expect(mended(`${HEAD}### Skills\n${before}`, { skill: ['pay'] }).text).toBe(`${HEAD}### Skills\n${after}`);
});
