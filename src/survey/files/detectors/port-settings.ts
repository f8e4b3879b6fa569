import { parseJson, parseYamlDocuments } from '../../../text/formats.ts';
import { words } from '../../../text/lists.ts';
import { captures, entriesAt, textAt } from '../../../text/loose-data.ts';
import { withoutComments } from '../comments.ts';
import { portsIn, withDefaults } from './port-numbers.ts';

/** A kind of file that declares ports. */
interface PortSetting {
  /** The coarse picks of a detector. `names` decides. */
  stems?: readonly string[];
  extensions?: readonly string[];
  names: RegExp;
  /** What the file's start must hold for the rest to be read. */
  opening?: RegExp;
  /** Set when a port here shows that the target is a server. */
  sign?: string;
  read(text: string): string[];
}

const SERVER_PORT_KEYS = ['server.port', 'management.server.port', 'quarkus.http.port', 'micronaut.server.port'];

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

function launchPorts(text: string): string[] {
  const urls = entriesAt(parseJson(text), 'profiles').map(([, profile]) => textAt(profile, 'applicationUrl'));
  return captures(urls.join(';'), /:(\d+)(?=[/;]|$)/g);
}

function kestrelPorts(text: string): string[] {
  const data = parseJson(text);
  const endpoints = entriesAt(data, 'Kestrel', 'Endpoints').map(([, endpoint]) => textAt(endpoint, 'Url'));
  return captures([textAt(data, 'Urls'), textAt(data, 'urls'), ...endpoints].join(';'), /:(\d+)(?=[/;]|$)/g);
}

function propertyPorts(text: string): string[] {
  const settings = [...text.matchAll(/^[ \t]*(?:%(?:dev|prod)\.)?([\w.]+)[ \t]*[=:][ \t]*(\S+)/gm)];
  return settings.flatMap(([, key = '', value = '']) => (SERVER_PORT_KEYS.includes(key) ? value : []));
}

function applicationYamlPorts(text: string): string[] {
  // Maven fills in `@name@` before the file is ever parsed.
  return parseYamlDocuments(text.replace(/@[\w.-]+@/g, 'filled')).flatMap((data) =>
    SERVER_PORT_KEYS.flatMap((key) => textAt(data, key) ?? textAt(data, ...key.split('.')) ?? []),
  );
}

export const PORT_SETTINGS: readonly PortSetting[] = [
  {
    stems: ['dockerfile', 'containerfile'],
    extensions: ['dockerfile'],
    names: /^(docker|container)file(?!.*\.(md|[jt]sx?|py|go|rb|rs|dockerignore)$)([._-].*)?$|\.dockerfile$/i,
    sign: 'the image exposes a port',
    read: exposedPorts,
  },
  { stems: ['launchsettings'], names: /^launchSettings\.json$/i, read: launchPorts },
  {
    stems: ['appsettings'],
    names: /^appsettings(\.(?!test)\w+)?\.json$/i,
    opening: /"(Kestrel|urls)"/i,
    read: kestrelPorts,
  },
  { stems: ['fly'], names: /^fly\.toml$/, read: (text) => captures(text, /^[ \t]*internal_port\s*=\s*(\d+)/gm) },
  { stems: ['application'], names: /^application(-(?!test)[\w-]+)?\.properties$/, read: propertyPorts },
  { stems: ['application'], names: /^application(-(?!test)[\w-]+)?\.ya?ml$/, read: applicationYamlPorts },
  {
    stems: ['vite', 'webpack', 'astro', 'nuxt'],
    names: /^(vite|webpack|astro|nuxt)\.config\.[cm]?[jt]s$/,
    read: (text) => captures(withoutComments(text, 'slashes'), /\bport:[^,}\n]*?\b(\d{2,5})\b/g),
  },
  {
    stems: ['puma'],
    names: /^puma\.rb$/,
    read: (text) => captures(withoutComments(text, 'hash'), /^[ \t]*(?:port\b.*?|bind\b.*tcp:.*:)\b(\d{2,5})\b/gm),
  },
  {
    stems: ['config', 'dev', 'prod', 'runtime'],
    names: /^(config|dev|prod|runtime)\.exs$/,
    read: (text) =>
      captures(
        withoutComments(text, 'hash'),
        /(?:\bhttps?:\s*\[[^\]]*?\bport:|get_env\("PORT"\)?)[^\d\n]*(\d{2,5})\b/g,
      ),
  },
  { extensions: ['yaml', 'yml'], names: /\.ya?ml$/, opening: /^apiVersion:/m, read: kubernetesPorts },
];

export function portsSetIn(text: string, setting: PortSetting): number[] {
  return setting.read(text).flatMap((port) => portsIn(withDefaults(port)));
}
