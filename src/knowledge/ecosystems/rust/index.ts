import { words } from '../../../text/lists.ts';
import type { Pack } from '../../schema.ts';
import { numberedWithSql } from '../../signs.ts';
import { MANIFESTS } from './manifests.ts';

export const rust: Pack = {
  manifests: MANIFESTS,
  tools: [
    { name: 'rustfmt', category: 'format', files: ['{,.}rustfmt.toml'] },
    { name: 'clippy', category: 'lint', label: 'Clippy', files: ['{,.}clippy.toml'] },
  ],
  frameworks: [
    { kind: 'app', names: words('tauri eframe iced') },
    { kind: 'web-ui', names: words('yew leptos') },
    { kind: 'server', names: words('axum actix-web rocket warp poem salvo tide') },
  ],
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
