import { posix } from 'node:path';
import { parseToml } from '../../../text/formats.ts';
import { words } from '../../../text/lists.ts';
import { at, entriesAt, textAt, textsAt } from '../../../text/loose-data.ts';
import { shellWord } from '../../../text/printable.ts';
import type { Declared, ManifestFormat, ManifestSource } from '../../manifest.ts';
import type { Frameworks } from '../../schema.ts';
import { fileAt } from '../../tree.ts';
import { binariesOf } from './binaries.ts';

export const FRAMEWORKS: readonly Frameworks[] = [
  { kind: 'app', names: words('tauri eframe iced slint gtk gtk4 relm4 druid gpui fltk bevy macroquad ggez winit') },
  { kind: 'web-ui', names: words('yew leptos sycamore') },
  { kind: 'server', names: words('axum actix-web rocket warp poem salvo tide ntex loco-rs') },
];

const SERVES = /\b(Server::builder|TcpListener::bind|Server::bind)\(|\bStreamConsumer\b|\blambda_(runtime|http)::/;

function entriesOf(data: unknown, table: string): [string, unknown][] {
  const scopes = [data, ...entriesAt(data, 'target').map(([, target]) => target)];
  return scopes.flatMap((scope) => entriesAt(scope, table));
}

function inheritedBy(key: string, details: unknown, workspace: unknown): unknown {
  return at(details, 'workspace') === true ? at(workspace, 'dependencies', key) : undefined;
}

function dependenciesOf(data: unknown, table: string, workspace: unknown): string[] {
  return entriesOf(data, table).flatMap(([key, details]) => {
    const name = textAt(details, 'package') ?? textAt(inheritedBy(key, details, workspace), 'package') ?? key;
    // SQLx holds a driver for each database, and a feature brings it in.
    const features =
      name === 'sqlx' ? [...textsAt(details, 'features'), ...textsAt(workspace, 'dependencies', key, 'features')] : [];
    return [name, ...features.filter((one) => /^(postgres|mysql|sqlite)$/.test(one)).map((one) => `sqlx-${one}`)];
  });
}

function readCargo({ text, folder, head, parsed, upward }: ManifestSource): Declared {
  const data = parseToml(text);
  const manifests = upward().map((above) => parsed(fileAt(above, 'Cargo.toml'), parseToml));
  const level = manifests.findIndex((manifest) => at(manifest, 'workspace'));
  const top = manifests[level] ?? data;
  const workspace = at(top, 'workspace');
  const usedPath = ([key, details]: [string, unknown]): string | string[] => {
    const patch = at(top, 'patch', 'crates-io', key);
    const fromTop = textAt(inheritedBy(key, details, workspace), 'path') ?? textAt(patch, 'path');
    return textAt(details, 'path') ?? (fromTop ? posix.join('../'.repeat(Math.max(level, 0)), fromTop) : []);
  };
  const field = (key: string): unknown =>
    at(data, 'package', key, 'workspace') === true ? at(workspace, 'package', key) : at(data, 'package', key);
  const isPackage = at(data, 'package') !== undefined;
  const binaries = isPackage ? binariesOf(data, folder) : [];
  const hasLibrary = at(data, 'lib') !== undefined || fileAt(folder, 'src/lib.rs') !== undefined;
  const built = binaries.filter(({ isOptional }) => !isOptional);
  const isProgram = (hasLibrary ? built : binaries).length > 0;
  const preferred = textAt(field('default-run'));
  const main = built.length === 1 ? built[0] : built.find(({ name }) => name === (preferred ?? field('name')));
  const runtime = dependenciesOf(data, 'dependencies', workspace);
  const framework = FRAMEWORKS.find(({ names }) => names.some((name) => runtime.includes(name)));
  // A page for the browser and a Tauri window need another tool to start them.
  const isStartedByCargo = framework?.kind !== 'web-ui' && !runtime.includes('tauri');
  const isFirmware = /^#!\[no_std\]/m.test(head(main?.file));
  // In a root that is also a package, Cargo would leave the other members out.
  const scope = isPackage && textsAt(data, 'workspace', 'members').length > 0 ? ' --workspace' : '';
  const components = head(fileAt(folder, 'rust-toolchain.toml'));
  const hasClippy =
    Boolean(at(data, 'lints', 'clippy') ?? at(data, 'workspace', 'lints', 'clippy')) || components.includes('clippy');
  const oldestRust = textAt(isPackage ? field('rust-version') : at(workspace, 'package', 'rust-version'));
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
    kind: isFirmware ? 'unknown' : !framework && SERVES.test(head(main?.file)) ? 'server' : undefined,
    zone: at(data, 'package', 'metadata', 'cargo-fuzz') ? 'test' : field('name') === 'xtask' ? 'upkeep' : undefined,
    runtime,
    development: ['dev-dependencies', 'build-dependencies'].flatMap((table) => dependenciesOf(data, table, workspace)),
    uses: entriesOf(data, 'dependencies').flatMap(usedPath),
    isLinkedByPath: true,
    entryPoints: (hasLibrary ? built : binaries).flatMap(({ file }) =>
      file ? file.folder.path.slice(folder.path.length) + file.name : [],
    ),
    runtimes: oldestRust ? [{ name: 'rust', version: oldestRust }] : [],
    tools: ['cargo', ...(hasClippy ? ['clippy'] : []), ...(components.includes('rustfmt') ? ['rustfmt'] : [])],
    links: {
      repository: textAt(field('repository')),
      homepage: textAt(field('homepage')),
      documentation: textAt(field('documentation')),
    },
    commands: {
      install: 'cargo fetch',
      build: `cargo build${scope}`,
      test: isFirmware ? undefined : `cargo test${scope}`,
      run:
        main && isStartedByCargo
          ? `cargo run${binaries.length === 1 || preferred ? '' : ` --bin ${shellWord(main.name)}`}`
          : undefined,
      lint: `cargo clippy${scope}`,
      format: scope || !isPackage ? 'cargo fmt --all' : 'cargo fmt',
      typecheck: `cargo check${scope}`,
    },
  };
}

export const MANIFESTS: readonly ManifestFormat[] = [
  { label: 'Cargo', language: 'Rust', registry: 'crates', files: ['Cargo.toml'], marksPackage: true, read: readCargo },
];
