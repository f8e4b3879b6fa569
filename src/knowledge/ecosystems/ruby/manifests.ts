import { captures } from '../../../text/loose-data.ts';
import { withoutComments } from '../../comments.ts';
import { type Declared, type ManifestFormat, type ManifestSource, quotedAfter } from '../../manifest.ts';
import { type FolderView, fileAt, folderAt, hasFile } from '../../tree.ts';

function testCommand({ folder, head }: ManifestSource, gems: string[]): string | undefined {
  const hasOnlyTestFolder = folderAt(folder, 'test') && !folderAt(folder, 'spec');
  if (fileAt(folder, '.rspec') || (gems.some((gem) => /^rspec(-rails)?$/.test(gem)) && !hasOnlyTestFolder))
    return 'bundle exec rspec';
  if (fileAt(folder, 'bin/rails') && folderAt(folder, 'test')) return 'bin/rails test';
  return /TestTask|task[ (]+:?test\b/.test(head(fileAt(folder, 'Rakefile'))) ? 'bundle exec rake test' : undefined;
}

function runCommand(folder: FolderView): string | undefined {
  if (!fileAt(folder, 'config.ru')) return undefined;
  if (fileAt(folder, 'bin/dev')) return 'bin/dev';
  return fileAt(folder, 'bin/rails') ? 'bin/rails server' : 'bundle exec rackup';
}

function rubyVersion(version: string | undefined): Declared['runtimes'] {
  return version ? [{ name: 'ruby', version }] : [];
}

function readGemfile(source: ManifestSource): Declared {
  const runtime: string[] = [];
  const development: string[] = [];
  let groupIndent: string | undefined;
  const code = withoutComments(source.text, 'hash');
  for (const line of code.split('\n')) {
    const isForDevelopment = /\bgroups?\b.{0,500}\b(development|test)\b/.test(line) && !line.includes('production');
    const gem = quotedAfter(line, /^\s*gem\b\s*\(?/);
    if (gem) (isForDevelopment || groupIndent !== undefined ? development : runtime).push(gem);
    else if (isForDevelopment) groupIndent = /^\s*/.exec(line)?.[0];
    else if (line.trimEnd() === `${groupIndent}end`) groupIndent = undefined;
  }
  return {
    isForReuse: hasFile(source.folder, /\.gemspec$/),
    runtime,
    development,
    runner: 'bundle exec ',
    tools: ['bundle'],
    runtimes: rubyVersion(quotedAfter(code, /^ruby\b\s*\(?/)),
    uses: captures(code, /^\s*gem\b.*\bpath(?::|\s*=>)\s*['"]([\w./-]+)['"]/gm),
    commands: {
      install: 'bundle install',
      test: testCommand(source, [...runtime, ...development]),
      run: runCommand(source.folder),
    },
  };
}

function readGemspec(source: ManifestSource): Declared {
  const code = withoutComments(source.text, 'hash');
  const field = (key: string): string | undefined => quotedAfter(code, new RegExp(`\\.${key}\\s*=\\s*\\[?`));
  const metadata = (key: string): string | undefined => quotedAfter(code, new RegExp(`${key}['"]?\\]?\\s*(?:=>?|:)`));
  const development = captures(code, /\.add_development_dependency[\s(]*(?:['"]|%q.)([\w.-]+)/g);
  const pushHost = metadata('allowed_push_host');
  // Bundler's template computes `executables` even for a gem that has none.
  const listsPrograms = /\.executables\s*(=|<<)\s*(\[\s*['"]|%w.\s*\w|['"])/.test(code);
  return {
    name: field('name') ?? quotedAfter(code, /Specification\.new\s*\(?/) ?? source.file.name.replace(/\.gemspec$/, ''),
    version: field('version'),
    description: field('summary'),
    licence: field('licenses?'),
    isPrivate: pushHost !== undefined && !/^https?:\/\/rubygems\.org\/?$/.test(pushHost),
    isProgram: listsPrograms || source.folder.folders.some(({ name }) => name === 'exe'),
    isForReuse: true,
    runtime: captures(code, /\.add_(?:runtime_)?dependency[\s(]*(?:['"]|%q.)([\w.-]+)/g),
    development,
    links: {
      repository: metadata('source_code_uri'),
      homepage: field('homepage'),
      documentation: metadata('documentation_uri'),
      issues: metadata('bug_tracker_uri'),
    },
    runtimes: rubyVersion(quotedAfter(code, /\.required_ruby_version\s*=\s*(?:Gem::Requirement\.new\(|\[)?/)),
    commands: { build: 'gem build', test: testCommand(source, development) },
  };
}

const RUBY = { label: 'Ruby', language: 'Ruby', registry: 'rubygems' } as const;

export const MANIFESTS: readonly ManifestFormat[] = [
  { ...RUBY, files: ['Gemfile'], marksPackage: true, read: readGemfile },
  { ...RUBY, files: ['*.gemspec'], marksPackage: true, read: readGemspec },
];
