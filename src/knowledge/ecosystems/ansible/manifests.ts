import { parseYaml } from '../../../text/formats.ts';
import { at, textAt } from '../../../text/loose-data.ts';
import { type Declared, type ManifestFormat, type ManifestSource, quotedAfter } from '../../manifest.ts';
import { fileAt, folderAt, upwardFrom } from '../../tree.ts';

/** A list of plays: hosts, and something to do on them. */
export const PLAYBOOK =
  /^- (hosts:|name:.*\r?\n( .*\r?\n|\r?\n){0,8}? {2}hosts:).*\r?\n( .*\r?\n|#.*\r?\n|\r?\n){0,60}? {2}(tasks|roles|pre_tasks|become|gather_facts|vars|vars_files):|^[- ] (ansible\.builtin\.)?import_playbook:/m;

function commandsOf({ folder, head }: ManifestSource): Declared['commands'] {
  const needs = ['requirements.yml', 'collections/requirements.yml', 'roles/requirements.yml'].find((path) =>
    fileAt(folder, path),
  );
  const hasPins = /^(ansible|molecule)/m.test(head(fileAt(folder, 'requirements.txt')));
  const steps = [hasPins && 'pip install -r requirements.txt', needs && `ansible-galaxy install -r ${needs}`];
  const scenarios = folderAt(folder, 'molecule')?.folders.filter((one) => fileAt(one, 'molecule.yml')) ?? [];
  const test = scenarios.some(({ name }) => name === 'default') ? 'molecule test' : 'molecule test --all';
  const hasLinter = fileAt(folder, '.config/ansible-lint.yml') !== undefined;
  return {
    lint: hasLinter ? 'ansible-lint' : undefined,
    install: steps.filter(Boolean).join(' && ') || undefined,
    test: scenarios.length > 0 ? test : undefined,
  };
}

function readCollection(source: ManifestSource): Declared | undefined {
  const data = parseYaml(source.text);
  const [namespace, name] = [textAt(data, 'namespace'), textAt(data, 'name')];
  if (!namespace || !name) return undefined;
  const version = quotedAfter(source.head(fileAt(source.folder, 'meta/runtime.yml')), /^requires_ansible:/);
  return {
    name: `${namespace}.${name}`,
    version: textAt(data, 'version'),
    description: textAt(data, 'description'),
    kind: 'infrastructure',
    runtimes: version ? [{ name: 'ansible', version }] : [],
    links: {
      repository: textAt(data, 'repository'),
      homepage: textAt(data, 'homepage'),
      documentation: textAt(data, 'documentation'),
      issues: textAt(data, 'issues'),
    },
    commands: { ...commandsOf(source), build: 'ansible-galaxy collection build' },
  };
}

/** A role of a collection or of a playbook is a part of it. */
function readRole(source: ManifestSource): Declared | undefined {
  const { parent: folder } = source.folder;
  if (!folder || folder.parent?.name === 'roles' || !/^galaxy_info:/m.test(source.text)) return undefined;
  const info = at(parseYaml(source.text), 'galaxy_info');
  return {
    name: textAt(info, 'role_name'),
    description: textAt(info, 'description'),
    kind: 'infrastructure',
    commands: commandsOf({ ...source, folder }),
  };
}

/** A playbook changes real machines, so none is offered as the command to run. */
function readPlaybooks(source: ManifestSource): Declared | undefined {
  const { file, folder, text } = source;
  if (upwardFrom(folder).some((above) => fileAt(above, 'galaxy.yml'))) return undefined;
  if (file.name !== 'ansible.cfg' && (fileAt(folder, 'ansible.cfg') || !PLAYBOOK.test(text))) return undefined;
  return { kind: 'infrastructure', commands: commandsOf(source) };
}

export const MANIFESTS: readonly ManifestFormat[] = [
  { label: 'Ansible collection', language: 'YAML', files: ['galaxy.yml'], read: readCollection },
  { label: 'Ansible role', language: 'YAML', files: ['main.{yml,yaml}'], inFolder: 'meta', read: readRole },
  { label: 'Ansible', language: 'YAML', files: ['ansible.cfg', '{site,playbook}.{yml,yaml}'], read: readPlaybooks },
];
