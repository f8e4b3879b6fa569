import { parseToml } from '../../../text/formats.ts';
import { at, entriesAt, listAt, textAt } from '../../../text/loose-data.ts';
import type { Declared, ManifestFormat, ManifestSource } from '../../manifest.ts';
import { fileAt, folderAt, upwardFrom } from '../../tree.ts';

function dependenciesOf(data: unknown, table: string): string[] {
  const scopes = [data, ...entriesAt(data, 'target').map(([, target]) => target)];
  return scopes.flatMap((scope) => entriesAt(scope, table)).map(([key, details]) => textAt(details, 'package') ?? key);
}

function readCargo({ text, folder, parsed }: ManifestSource): Declared {
  const data = parseToml(text);
  const workspace = upwardFrom(folder)
    .map((above) => at(parsed(fileAt(above, 'Cargo.toml'), parseToml), 'workspace'))
    .find(Boolean);
  const field = (key: string): unknown =>
    at(data, 'package', key, 'workspace') === true ? at(workspace, 'package', key) : at(data, 'package', key);
  const isPackage = at(data, 'package') !== undefined;
  const isProgram =
    isPackage &&
    (listAt(data, 'bin').length > 0 || Boolean(fileAt(folder, 'src/main.rs') ?? folderAt(folder, 'src/bin')));
  const publish = field('publish');
  const isKeptBack = publish === false || (Array.isArray(publish) && !publish.includes('crates-io'));
  return {
    name: textAt(field('name')),
    version: textAt(field('version')),
    description: textAt(field('description')),
    licence: textAt(field('license')),
    isPrivate: isKeptBack || (isPackage && at(data, 'package', 'version') === undefined),
    isWrapper: !isPackage,
    isProgram,
    isForReuse: !isProgram,
    runtime: dependenciesOf(data, 'dependencies'),
    development: [...dependenciesOf(data, 'dev-dependencies'), ...dependenciesOf(data, 'build-dependencies')],
    links: {
      repository: textAt(field('repository')),
      homepage: textAt(field('homepage')),
      documentation: textAt(field('documentation')),
    },
    commands: { build: 'cargo build', test: 'cargo test', run: isProgram ? 'cargo run' : undefined },
  };
}

export const MANIFESTS: readonly ManifestFormat[] = [
  { label: 'Cargo', language: 'Rust', registry: 'crates', files: ['Cargo.toml'], marksPackage: true, read: readCargo },
];
