import { words } from '../../../text/lists.ts';
import { captures } from '../../../text/loose-data.ts';
import { withoutComments } from '../../comments.ts';
import type { PortSetting } from '../../schema.ts';
import { DOCKERFILES } from '../settings/files.ts';

function exposedPorts(code: string): string[] {
  const assignments = captures(code, /^[ \t]*(?:ENV|ARG)\s+(.*)/gim).flatMap((line) => [
    ...line.matchAll(/(\w+)[= ]+["']?(?:\$\{\w+:-)?(\d+)\b/g),
  ]);
  const values = new Map(assignments.map(([, name, value]) => [name, value]));
  return captures(code, /^[ \t]*EXPOSE\s+([^#\n]*)/gim)
    .flatMap(words)
    .map((port) =>
      port.replace(
        /\$\{(\w{1,100})[^}]{0,200}\}|\$(\w+)/,
        (whole, braced, bare) => values.get(braced ?? bare) ?? whole,
      ),
    );
}

/** The ports that a command tells a server to listen on. */
export function commandPorts(command: string): string[] {
  return captures(
    command.replace(/["',]+/g, ' '),
    /(?:\s--(?:http-|server\.)?port[= ]+|\s-p +|(?<![\w])PORT=|\s(?:--(?:bind|listen|http|addr)|-b)[= ]+[\w.]*:|\b0\.0\.0\.0:)(\d{2,5})\b/g,
  );
}

/** An image need not expose the port that it is set to listen on, or that its health check asks. */
function imagePorts(text: string): string[] {
  const code = text.replace(/^[ \t]*#.*\n/gm, '').replace(/\\[ \t]*\n/g, ' ');
  const lines = (instruction: string): string =>
    captures(code, new RegExp(`^[ \\t]*(?:${instruction})\\s(.*)`, 'gim'))
      .join('\n')
      .replace(/\$\{\w+:-(\d+)\}/g, '$1');
  return [
    ...exposedPorts(code),
    ...captures(lines('ENV'), /(?:^|\s)(?:(?:HTTP|SERVER|APP|LISTEN)_)?PORT[= ]+["']?(\d+)\b/g),
    ...commandPorts(lines('CMD|ENTRYPOINT')),
    ...captures(lines('HEALTHCHECK'), /\/\/(?:localhost|127\.0\.0\.1):(\d+)/g),
  ];
}

export const PORT_SETTINGS: readonly PortSetting[] = [
  {
    files: DOCKERFILES,
    ignoreCase: true,
    sign: 'the image exposes a port',
    read: imagePorts,
  },
  {
    files: ['fly{,.*}.toml'],
    sign: 'Fly.io routes requests to it',
    read: (text) => captures(text, /^[ \t]*internal_port *= *(\d+)/gm),
  },
  // Nothing connects to 0.0.0.0, so in a program's settings it is where the program listens.
  {
    files: ['config{,.*}.{yml,yaml,toml}', 'uwsgi.ini'],
    read: (text) =>
      captures(
        withoutComments(text, 'hash'),
        /^[ \t]*(?:https?|listen|bind|addr|address)[\w-]{0,20} *[:=].{0,80}?\b0\.0\.0\.0:(\d+)/gim,
      ),
  },
];
