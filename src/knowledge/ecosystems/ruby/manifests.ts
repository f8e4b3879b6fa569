import type { Call } from '../../build-code/call.ts';
import { scanCalls } from '../../build-code/scan.ts';
import type { Declared, ManifestFormat, ManifestSource } from '../../manifest.ts';
import { type FolderView, fileAt, folderAt, hasFile } from '../../tree.ts';

function testCommand({ folder, head }: ManifestSource, gems: string[]): string | undefined {
  const hasOnlyTestFolder = folderAt(folder, 'test') && !folderAt(folder, 'spec');
  if (fileAt(folder, '.rspec') || (gems.some((gem) => /^rspec(-rails)?$/.test(gem)) && !hasOnlyTestFolder))
    return 'bundle exec rspec';
  if (fileAt(folder, 'bin/rails') && folderAt(folder, 'test')) return 'bin/rails test';
  const rakefile = scanCalls(head(fileAt(folder, 'Rakefile')), 'ruby');
  const isTest = ({ args: [name] }: Call): boolean => /^test\b/.test(name?.text ?? name?.path ?? '');
  return rakefile.has(/TestTask/) || rakefile.all('task').some(isTest) ? 'bundle exec rake test' : undefined;
}

function runCommand(folder: FolderView): string | undefined {
  if (!fileAt(folder, 'config.ru')) return undefined;
  if (fileAt(folder, 'bin/dev')) return 'bin/dev';
  return fileAt(folder, 'bin/rails') ? 'bin/rails server' : 'bundle exec rackup';
}

function rubyVersion(version: string | undefined): Declared['runtimes'] {
  return version ? [{ name: 'ruby', version }] : [];
}

const namesOf = (gems: Call[]): string[] => gems.flatMap(({ value }) => value ?? []);

function isForDevelopment(gem: Call): boolean {
  const groups = [gem.enclosing('group'), ...gem.all('group groups')].flatMap((group) => group?.strings ?? []);
  return groups.some((name) => name === 'development' || name === 'test') && !groups.includes('production');
}

function readGemfile(source: ManifestSource): Declared {
  const code = scanCalls(source.text, 'ruby');
  const gems = code.all(/^gem$/);
  return {
    isForReuse: hasFile(source.folder, /\.gemspec$/),
    runtime: namesOf(gems.filter((gem) => !isForDevelopment(gem))),
    development: namesOf(gems.filter(isForDevelopment)),
    runner: 'bundle exec ',
    tools: ['bundle'],
    runtimes: rubyVersion(code.body.find(({ path }) => path === 'ruby')?.value),
    uses: gems.flatMap((gem) => gem.setting('path') ?? []),
    commands: {
      install: 'bundle install',
      test: testCommand(source, namesOf(gems)),
      run: runCommand(source.folder),
    },
  };
}

function readGemspec(source: ManifestSource): Declared {
  const code = scanCalls(source.text, 'ruby');
  const field = (key: string): string | undefined => code.setting(new RegExp(`\\.${key}$`));
  const development = namesOf(code.all('add_development_dependency'));
  const pushHost = code.setting('allowed_push_host');
  // Bundler's template computes `executables` even for a gem that has none.
  const listsPrograms = field('executables') !== undefined;
  const required = code.all('required_ruby_version')[0];
  return {
    name: field('name') ?? code.setting(/Specification\.new$/) ?? source.file.name.replace(/\.gemspec$/, ''),
    version: field('version'),
    description: field('summary'),
    licence: field('licenses?'),
    isPrivate: pushHost !== undefined && !/^https?:\/\/rubygems\.org\/?$/.test(pushHost),
    isProgram: listsPrograms || source.folder.folders.some(({ name }) => name === 'exe'),
    isForReuse: true,
    runtime: namesOf(code.all('add_dependency add_runtime_dependency')),
    development,
    links: {
      repository: code.setting('source_code_uri'),
      homepage: field('homepage'),
      documentation: code.setting('documentation_uri'),
      issues: code.setting('bug_tracker_uri'),
    },
    runtimes: rubyVersion(required?.value ?? required?.setting('new')),
    commands: { build: 'gem build', test: testCommand(source, development) },
  };
}

const RUBY = { label: 'Ruby', language: 'Ruby', registry: 'rubygems' } as const;

export const MANIFESTS: readonly ManifestFormat[] = [
  { ...RUBY, files: ['Gemfile'], marksPackage: true, read: readGemfile },
  { ...RUBY, files: ['*.gemspec'], marksPackage: true, read: readGemspec },
];
