import { words } from '../../../text/lists.ts';
import { captures } from '../../../text/loose-data.ts';
import { withoutComments } from '../../comments.ts';
import type { Pack } from '../../schema.ts';
import { MANIFESTS } from './manifests.ts';

export const ruby: Pack = {
  manifests: MANIFESTS,
  tools: [
    { name: 'rake', category: 'task-runner', label: 'Rake tasks', files: ['rakefile{,.rb}'], ignoreCase: true },
    { name: 'rubocop', category: 'lint', label: 'RuboCop', files: ['.rubocop.{yml,yaml}'] },
    { name: 'ruby', category: 'env', label: 'Tool versions', files: ['.ruby-version'] },
  ],
  frameworks: [{ kind: 'server', names: words('rails railties sinatra hanami roda grape puma unicorn') }],
  folders: [
    { means: 'dependencies', names: ['.bundle'] },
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
          sign: /\bMini[tT]est\b|require\W+minitest|< Acti\w+::\w*Test/,
          dependency: /^minitest/,
        },
        { name: 'test-unit', sign: /\bTest::Unit\b|require\W+test[/-]unit/, dependency: /^test-unit$/ },
      ],
      usual: 'minitest',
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
