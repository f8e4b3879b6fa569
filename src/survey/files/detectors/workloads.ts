// What a cluster or an app host is told to run. By pattern where a file may be a template or code.
import { withoutComments } from '../../../knowledge/comments.ts';
import type { FileNames } from '../../../knowledge/names.ts';
import { softwareOf } from '../../../knowledge/topics/databases/software.ts';
import { parseJson, parseYaml } from '../../../text/formats.ts';
import { present } from '../../../text/lists.ts';
import { captures, listAt, textAt } from '../../../text/loose-data.ts';
import type { Workload } from '../findings.ts';
import { portsIn } from './port-numbers.ts';

export type DeclaredWorkload = Pick<Workload, 'name'> & Partial<Omit<Workload, 'path' | 'platform'>>;

interface WorkloadFormat extends FileNames {
  platform: Workload['platform'];
  /** What the file's start must hold for the rest to be read. */
  opening: RegExp;
  read(text: string): DeclaredWorkload[];
}

function backing(name: string | undefined, spelling: string | undefined): DeclaredWorkload[] {
  const software = softwareOf(spelling);
  return software ? [{ name: name ?? software, software }] : [];
}

function kubernetes(text: string): DeclaredWorkload[] {
  return withoutComments(text, 'hash')
    .split(/^---/m)
    .flatMap((resource) => {
      const first = (pattern: RegExp): string | undefined => pattern.exec(resource)?.[1];
      const kind = first(/^kind: *["']?(\w+)/m) ?? '';
      const ownName = first(/^metadata:\n(?:[ \t].*\n){0,40}? {2}name: *["']?([\w.-]+)["']? *$/m);
      const isService = kind === 'Service';
      const ports = captures(
        resource,
        isService ? /\b(?:port|targetPort|nodePort): *["']?(\d+)\b/g : /\b(?:containerPort|hostPort): *["']?(\d+)\b/g,
      ).flatMap(portsIn);
      // The first container is the workload. The others, and those that run before it, only help.
      const image = first(/^ *containers:[\s\S]{0,4000}?\bimage: *["']?([^\s"']+)/m);
      const software = /^(Deployment|StatefulSet|Pod)$/.test(kind) ? softwareOf(image) : undefined;
      const label = first(
        /^ *selector:\n(?:[ \t].*\n){0,5}? +app(?:\.kubernetes\.io\/name)?: *["']?([\w.-]+)["']? *$/m,
      );
      if (!software && ports.length === 0) return [];
      return { name: ownName ?? software ?? '', image, software, label, ports };
    });
}

function chart(text: string): DeclaredWorkload[] {
  return listAt(parseYaml(text), 'dependencies').flatMap((dependency) =>
    backing(textAt(dependency, 'alias') ?? textAt(dependency, 'name'), textAt(dependency, 'name')),
  );
}

function aspire(text: string): DeclaredWorkload[] {
  const calls = withoutComments(text, 'slashes').matchAll(/\.Add(\w+)\(\s*"([\w.-]+)"(?:\s*,\s*"([^"\n]+)")?/g);
  return [...calls].flatMap(([, resource, name, image]) => backing(name, resource === 'Container' ? image : resource));
}

function heroku(text: string): DeclaredWorkload[] {
  const app = parseJson(text);
  return listAt(app, 'addons').flatMap((addon) =>
    backing(undefined, (textAt(addon, 'plan') ?? textAt(addon))?.replace(/^heroku-/, '')),
  );
}

function render(text: string): DeclaredWorkload[] {
  const blueprint = parseYaml(text);
  return [
    ...listAt(blueprint, 'databases').flatMap((database) => backing(textAt(database, 'name'), 'postgres')),
    ...listAt(blueprint, 'services').flatMap((service) =>
      backing(textAt(service, 'name'), present([textAt(service, 'image', 'url'), textAt(service, 'type')])[0]),
    ),
  ];
}

/** The first that fits a file reads it. */
export const WORKLOAD_FORMATS: readonly WorkloadFormat[] = [
  { platform: 'helm', files: ['Chart.yaml'], opening: /^(apiVersion|name):/m, read: chart },
  { platform: 'render', files: ['render.{yml,yaml}'], opening: /^(services|databases):/m, read: render },
  { platform: 'kubernetes', files: ['*.{yml,yaml}'], opening: /^apiVersion:/m, read: kubernetes },
  { platform: 'heroku', files: ['app.json'], opening: /"(addons|env|buildpacks|formation)"\s*:/, read: heroku },
  {
    platform: 'aspire',
    files: ['{Program,AppHost,apphost}.cs'],
    opening: /DistributedApplication\.CreateBuilder/,
    read: aspire,
  },
];
