import fc from 'fast-check';
import { expect, test } from 'vitest';
import { commandPatterns, pathPatterns } from '../../src/agents/call-patterns.ts';
import { aLaunch, closedPaths } from '../support/agent-launch.ts';

const refused = (patterns, texts) =>
  texts.filter((text) => patterns.some((pattern) => new RegExp(`^${pattern}`).test(JSON.stringify(text))));

const restrictions = [
  ...closedPaths('/home/me/app/private/', '/home/me/app/[id]/a b.txt', '/home/me/app/.git/'),
  { kind: 'glob', base: '/home/me/app/', pattern: '**/*.sql' },
  { kind: 'port', port: 4567 },
  { kind: 'host', host: 'wiki.example.com' },
];

test('in place, a path is closed however it is spelled, and its look-alikes are not', () => {
  const closed = [
    'private',
    './private/a',
    'src/../private/a',
    '/home/me/app/private/a',
    '[id]/a b.txt',
    'db/x.sql',
    '/rules/x',
  ];
  const harmless = ['privateer/a', 'src/private/a', 'i/a b.txt', 'x.sqlite', '/tmp/x.sql', '.github/x'];
  expect(refused(pathPatterns(aLaunch({ restrictions }), '/home/me'), [...closed, ...harmless])).toEqual(closed);
});

test('in place, a command is refused only for naming something closed', () => {
  const closed = [
    'cat private/a',
    'ls\ncat "~/app/private/a"',
    String.raw`cat \[id\]/a\ b.txt`,
    'git show HEAD:private/a',
    'cat db/x.sql',
    'curl localhost:4567/a',
    'curl -s wiki.example.com',
    'git -C "a b" --no-pager log',
  ];
  const harmless = [
    'grep -r private src',
    'cat privateer/a',
    'grep --exclude=*.sql -r x src',
    'curl localhost:45678',
    'curl https://wiki.example.com.au/',
    'grep wiki.example.com src',
    'git grep log',
  ];
  const patterns = commandPatterns(aLaunch({ restrictions: [...restrictions, { kind: 'git-history' }] }), '/home/me');
  expect(refused(patterns, [...closed, ...harmless])).toEqual(closed);
});

test('in the copy, only the original is closed', () => {
  const patterns = commandPatterns(aLaunch({ restrictions, cwd: '/home/me/copy', isInPlace: false }), '/home/me');
  const closed = ['ls ../app/private', 'cat /home/me/app/x.sql', 'git -C /home/me/app log -p', 'grep -r x ~/app/'];
  expect(
    refused(patterns, [...closed, 'cat private/a', 'cat x.sql', 'git log -p', 'ls ~/app/workspace/findings']),
  ).toEqual(closed);
});

test('any name can be closed', () => {
  const names = fc.string({ unit: fc.constantFrom(...'a[]?*\\"\' ()é日$^{}|+\n'), minLength: 1 });
  const closes = (name) => {
    const patterns = pathPatterns(aLaunch({ restrictions: closedPaths(`/home/me/app/${name}`) }), '/home/me');
    expect(refused(patterns, [name, `${name}b`])).toEqual([name]);
  };
  fc.assert(fc.property(names, closes), { seed: 1 });
});
