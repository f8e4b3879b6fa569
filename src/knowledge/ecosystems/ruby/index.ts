import { words } from '../../../text/lists.ts';
import { captures } from '../../../text/loose-data.ts';
import { withoutComments } from '../../comments.ts';
import { driverRows } from '../../driver-rows.ts';
import type { Pack } from '../../schema.ts';
import { MANIFESTS } from './manifests.ts';
import { readRakefile } from './tasks.ts';

export const ruby: Pack = {
  manifests: MANIFESTS,
  taskFormats: [{ files: ['{R,r}akefile{,.rb}'], read: readRakefile, givesNoCommands: true }],
  tools: [
    { name: 'bundle', category: 'package-manager' },
    { name: 'rake', category: 'task-runner', label: 'Rake tasks', files: ['rakefile{,.rb}'], ignoreCase: true },
    {
      name: 'standardrb',
      category: 'lint',
      files: ['.standard.yml'],
      dependencies: ['standard', 'standardrb'],
      commands: { lint: 'standardrb', format: 'standardrb --fix' },
    },
    {
      name: 'rubocop',
      category: 'lint',
      label: 'RuboCop',
      files: ['.rubocop.{yml,yaml}'],
      dependencies: ['rubocop', 'rubocop-*'],
      commands: { lint: 'rubocop', format: 'rubocop -a' },
    },
    { name: 'reek', category: 'lint', files: ['.reek.yml'], dependencies: ['reek'] },
    { name: 'erb_lint', category: 'lint', files: ['.erb{-,_}lint.yml'], dependencies: ['erb_lint'] },
    { name: 'haml-lint', category: 'lint', files: ['.haml-lint.yml'], dependencies: ['haml{-,_}lint'] },
    { name: 'slim-lint', category: 'lint', files: ['.slim-lint.yml'], dependencies: ['slim_lint'] },
    { name: 'stree', category: 'format', files: ['.streerc'], dependencies: ['syntax_tree'] },
    { name: 'rufo', category: 'format', files: ['.rufo'], dependencies: ['rufo'], commands: { format: 'rufo .' } },
    {
      name: 'srb',
      category: 'typecheck',
      dependencies: ['sorbet', 'sorbet-static-and-runtime'],
      commands: { typecheck: 'srb tc' },
    },
    {
      name: 'steep',
      category: 'typecheck',
      files: ['Steepfile'],
      dependencies: ['steep'],
      commands: { typecheck: 'steep check' },
    },
    { name: 'brakeman', category: 'security', dependencies: ['brakeman'] },
    { name: 'bundler-audit', category: 'security', files: ['.bundler-audit.yml'], dependencies: ['bundler-audit'] },
    { name: 'ruby', category: 'env', label: 'Tool versions', files: ['.ruby-version'] },
  ],
  versionFiles: [{ runtime: 'ruby', files: ['.ruby-version'], version: /^(?:ruby-)?(\d\S*)/m }],
  drivers: driverRows({
    postgres: 'pg',
    mysql: 'mysql2 trilogy',
    sqlite: 'sqlite3',
    sqlserver: 'tiny_tds activerecord-sqlserver-adapter',
    mongodb: 'mongo mongoid',
    redis: 'redis redis-client redis-rails sidekiq resque',
    memcached: 'dalli',
    rabbitmq: 'bunny sneakers',
    kafka: 'ruby-kafka rdkafka karafka',
    nats: 'nats-pure',
    mqtt: 'mqtt',
    elasticsearch: 'elasticsearch elasticsearch-* chewy',
    opensearch: 'opensearch-ruby',
  }),
  frameworks: [
    { kind: 'server', names: words('rails railties sinatra hanami roda grape padrino puma unicorn falcon passenger') },
  ],
  folders: [
    { means: 'dependencies', names: ['*'], within: '.bundle' },
    { means: 'fixture', names: ['{,vcr_}cassettes'], ignoreCase: true },
    { means: 'test', names: ['spec{,s}'], beside: ['Gemfile', '.rspec', '*.gemspec'] },
  ],
  generatedFiles: ['*_pb.rb'],
  testFiles: ['test_*.rb'],
  buildScripts: ['*.gemspec'],
  tests: [
    {
      extensions: ['rb'],
      names: /_(spec|test)\.rb$|^(test|spec)_/,
      nameDecides: true,
      declares: /^[ \t]*((RSpec\.)?(describe|feature)[ (]|def test_|(test|it|should)[ (]+['"])/m,
      helpers: /helpers?\.rb$|^(shared_|test_case)/,
      frameworks: [
        {
          name: 'rspec',
          label: 'RSpec',
          sign: /\bRSpec\.|require\W+rspec['"]|\bexpect[({ ].*\.(to|not_to) /,
          dependency: /^rspec(-rails|-core)?$/,
          config: ['.rspec'],
          paths: /(^|\/)spec\/|_spec\.rb$/,
        },
        {
          name: 'minitest',
          label: 'Minitest',
          sign: /\bMini[tT]est\b|require\W+minitest|< (Acti\w+::\w*Test|ApplicationSystemTestCase)/,
          dependency: /^minitest/,
        },
        { name: 'test-unit', sign: /\bTest::Unit\b|require\W+test[/-]unit/, dependency: /^test-unit$/ },
      ],
    },
  ],
  listenCalls: [
    {
      extensions: ['rb'],
      comments: 'hash',
      call: /\b(TCPServer|HTTPServer)\.(new|open)\b|^require ['"]sinatra['"]/m,
      program: /^(\w+ = )?[\w:]*Server\.(new|open)\b|^(get|post) ['"]\//m,
      ports: [/(?:\bset :port,|:Port\s*=>|\bPort:|TCPServer\.(?:new|open)[ (](?:['"][^'"]*['"],)?)\s*(\d{2,5})\b/g],
    },
  ],
  portSettings: [
    {
      files: ['puma.rb'],
      read: (text) => captures(withoutComments(text, 'hash'), /^[ \t]*(?:port\b.*?|bind\b.*tcp:.*:)\b(\d{2,5})\b/gm),
    },
  ],
  migrations: [
    { framework: 'Sequel', path: /\.rb$/, content: /Sequel\.migration/ },
    { framework: 'Rails', path: /\/\d+_\w+\.rb$/ },
  ],
  orms: [
    {
      framework: 'Rails',
      extensions: ['rb'],
      content: /^ActiveRecord::Schema\b|^ *class \S+ < (ApplicationRecord|ActiveRecord::Base)/m,
    },
    { framework: 'Sequel', extensions: ['rb'], content: /^ *class \S+ < Sequel::Model/m },
  ],
  docsGenerators: [{ name: 'YARD', sign: /Documentation by YARD/ }],
  shell: [
    {
      commands: {
        test: 'rspec, rails test',
        lint: 'rubocop',
        install: 'bundle install',
        serve: 'rails server',
        database: 'rails db:migrate',
      },
      wrappers: { 'bundle exec': '' },
      interpreters: 'ruby',
      taskRunners: 'rake',
    },
  ],
  communityTags: words('ruby rubygems'),
};
