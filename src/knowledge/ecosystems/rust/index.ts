import { words } from '../../../text/lists.ts';
import type { Pack } from '../../schema.ts';
import { numberedWithSql } from '../../signs.ts';
import { FRAMEWORKS, MANIFESTS } from './manifests.ts';

export const rust: Pack = {
  manifests: MANIFESTS,
  tools: [
    { name: 'cargo', category: 'package-manager' },
    { name: 'rustfmt', category: 'format', files: ['{,.}rustfmt.toml'] },
    { name: 'clippy', category: 'lint', label: 'Clippy', files: ['{,.}clippy.toml'] },
    { name: 'cargo-deny', category: 'security', files: ['{,.}deny.toml'] },
    {
      name: 'cargo-audit',
      category: 'security',
      files: ['audit.toml'],
      inFolder: ['**/.cargo/'],
      sample: '.cargo/audit.toml',
    },
    { name: 'cargo-make', category: 'task-runner', files: ['Makefile.toml'] },
    { name: 'taplo', category: 'format', files: ['{,.}taplo.toml'] },
    { name: 'cross', category: 'build', files: ['Cross.toml'] },
    { name: 'trunk', category: 'build', files: ['Trunk.toml'] },
  ],
  versionFiles: [
    {
      runtime: 'rust',
      files: ['rust-toolchain{,.toml}'],
      version: /^[ \t]*(?:channel\s*=\s*["'])?((?:\d|stable|beta|nightly)[\w.-]*)/m,
    },
  ],
  drivers: [
    { software: 'postgres', dependencies: ['{,tokio-,deadpool-,sqlx-}postgres'] },
    { software: 'mysql', dependencies: ['mysql', 'mysql_async', 'sqlx-mysql'] },
    { software: 'sqlite', dependencies: ['rusqlite', 'sqlx-sqlite'] },
    { software: 'sqlserver', dependencies: ['tiberius'] },
    { software: 'mongodb', dependencies: ['mongodb'] },
    { software: 'redis', dependencies: ['{,deadpool-,bb8-}redis', 'fred'] },
    { software: 'kafka', dependencies: ['rdkafka'] },
    { software: 'rabbitmq', dependencies: ['lapin'] },
    { software: 'nats', dependencies: ['{,async-}nats'] },
    { software: 'elasticsearch', dependencies: ['elasticsearch'] },
    { software: 'clickhouse', dependencies: ['clickhouse'] },
  ],
  frameworks: FRAMEWORKS,
  folders: [{ means: 'generated', names: ['target'], beside: ['Cargo.toml'] }],
  languages: [{ name: 'Rust', extensions: ['rs'] }],
  buildScriptsAtTop: ['build.rs'],
  topMarks: ['Cargo.toml'],
  tests: [
    {
      extensions: ['rs'],
      declares: /#\[(?<=(^|\{)[ \t]*#\[)(\w+::)*(test|rstest|test_case|quickcheck)\b|^\w*test\w*!\s*[({]/m,
      isInline: true,
      // Cargo builds each file in `tests/` as a crate of its own, against the public interface.
      integrationPaths: /(^|\/)(?<!src\/.*)tests\//,
      frameworks: [{ name: 'cargo test' }],
      usual: 'cargo test',
    },
  ],
  listenCalls: [
    {
      extensions: ['rs'],
      comments: 'slashes',
      call: /\b(TcpListener|Server)::bind\(|\bHttpServer::new\(/,
      program: /\bfn main\(/,
      ports: [/\bbind\(\(?"[\w.]*(?::|",\s*)(\d{2,5})\b/g],
    },
  ],
  migrations: [{ framework: 'SeaORM', path: /\.rs$/, content: /sea_orm_migration/ }, numberedWithSql('rs')],
  orms: [{ framework: 'Diesel', extensions: ['rs'], content: /^(diesel::)?table! \{/m }],
  docsGenerators: [{ name: 'rustdoc', sign: /content="rustdoc"/ }],
  shell: [
    {
      commands: {
        test: 'cargo test, cargo nextest',
        lint: 'cargo clippy',
        format: 'cargo fmt, rustfmt',
        build: 'cargo build, cargo check',
        install: 'cargo add',
        deploy: 'cargo publish',
        other: 'cargo run, cargo bench',
      },
      listedOnly: 'cargo',
    },
  ],
  communityTags: words('rust rustcargo'),
};
