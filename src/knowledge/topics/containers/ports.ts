import { words } from '../../../text/lists.ts';
import { captures } from '../../../text/loose-data.ts';
import { withoutComments } from '../../comments.ts';
import type { PortSetting } from '../../schema.ts';

function exposedPorts(text: string): string[] {
  const code = text.replace(/^[ \t]*#.*\n/gm, '').replace(/\\[ \t]*\n/g, ' ');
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

// By pattern, because a Helm template is not YAML until it is rendered.
function kubernetesPorts(text: string): string[] {
  return withoutComments(text, 'hash')
    .split(/^---/m)
    .flatMap((resource) =>
      /^kind: *["']?Service\b/m.test(resource)
        ? captures(resource, /\b(?:port|targetPort|nodePort): *["']?(\d+)\b/g)
        : captures(resource, /\b(?:containerPort|hostPort): *["']?(\d+)\b/g),
    );
}

export const PORT_SETTINGS: readonly PortSetting[] = [
  {
    files: ['{docker,container}file{,[._-]*}', '*.dockerfile', '!*.{md,js,jsx,ts,tsx,py,go,rb,rs,dockerignore}'],
    ignoreCase: true,
    sign: 'the image exposes a port',
    read: exposedPorts,
  },
  { files: ['*.{yml,yaml}'], opening: /^apiVersion:/m, read: kubernetesPorts },
];
