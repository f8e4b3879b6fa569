import { words } from '../../../text/lists.ts';
import type { Pack } from '../../schema.ts';
import { numberedWithSql, PORT_VARIABLE } from '../../signs.ts';
import { FRAMEWORKS, MANIFESTS } from './manifests.ts';

export const go: Pack = {
  manifests: MANIFESTS,
  tools: [
    { name: 'go', category: 'package-manager', label: 'Go workspace', files: ['go.work'] },
    { name: 'goreleaser', category: 'build', label: 'GoReleaser', files: ['{,.}goreleaser.{yml,yaml}'] },
    {
      name: 'golangci-lint',
      category: 'lint',
      files: ['.golangci{,[._-]*}'],
      dependencies: ['github.com/golangci/golangci-lint**'],
    },
    { name: 'staticcheck', category: 'lint', files: ['staticcheck.conf'], dependencies: ['honnef.co/go/tools**'] },
    { name: 'revive', category: 'lint', files: ['{,.}revive.toml'], dependencies: ['github.com/mgechev/revive'] },
    { name: 'gofumpt', category: 'format', dependencies: ['mvdan.cc/gofumpt'] },
    { name: 'goimports', category: 'format', dependencies: ['golang.org/x/tools/cmd/goimports'] },
    { name: 'gosec', category: 'security', dependencies: ['github.com/securego/gosec**'] },
    { name: 'govulncheck', category: 'security', dependencies: ['golang.org/x/vuln**'] },
    {
      name: 'mage',
      category: 'task-runner',
      label: 'Mage',
      files: ['magefile.go'],
      dependencies: ['github.com/magefile/mage'],
    },
  ],
  versionFiles: [{ runtime: 'go', files: ['.go-version'] }],
  drivers: [
    {
      software: 'postgres',
      dependencies: [
        'github.com/lib/pq',
        'github.com/jackc/pgx{,/v*}',
        'gorm.io/driver/postgres',
        'github.com/go-pg/pg{,/v*}',
      ],
    },
    { software: 'mysql', dependencies: ['github.com/go-sql-driver/mysql', 'gorm.io/driver/mysql'] },
    {
      software: 'sqlite',
      dependencies: [
        'github.com/{mattn,ncruces}/go-sqlite3',
        'modernc.org/sqlite',
        'gorm.io/driver/sqlite',
        'github.com/glebarez/sqlite',
      ],
    },
    {
      software: 'sqlserver',
      dependencies: ['github.com/{microsoft,denisenkom}/go-mssqldb', 'gorm.io/driver/sqlserver'],
    },
    { software: 'mongodb', dependencies: ['go.mongodb.org/mongo-driver{,/v*}'] },
    {
      software: 'redis',
      dependencies: [
        'github.com/{redis/go-redis,go-redis/redis}{,/v*}',
        'github.com/gomodule/redigo',
        'github.com/redis/rueidis',
        'github.com/valkey-io/valkey-go',
      ],
    },
    { software: 'memcached', dependencies: ['github.com/bradfitz/gomemcache'] },
    {
      software: 'kafka',
      dependencies: [
        'github.com/{ibm,shopify}/sarama',
        'github.com/segmentio/kafka-go',
        'github.com/twmb/franz-go',
        'github.com/confluentinc/confluent-kafka-go{,/v*}',
      ],
    },
    { software: 'rabbitmq', dependencies: ['github.com/rabbitmq/amqp091-go', 'github.com/streadway/amqp'] },
    { software: 'nats', dependencies: ['github.com/nats-io/nats.go'] },
    { software: 'elasticsearch', dependencies: ['github.com/elastic/go-elasticsearch{,/v*}'] },
    { software: 'clickhouse', dependencies: ['github.com/clickhouse/clickhouse-go{,/v*}'] },
    { software: 'cassandra', dependencies: ['github.com/gocql/gocql'] },
    { software: 'etcd', dependencies: ['go.etcd.io/etcd/client/v3'] },
  ],
  frameworks: FRAMEWORKS,
  folders: [{ means: 'example', names: ['examplepb'] }],
  generatedFiles: ['*.gen.go', 'zz_generated*'],
  buildScripts: ['magefile.go'],
  tests: [
    {
      extensions: ['go'],
      names: /_test\.go$/,
      declares: /^func (\(.*\) )?(Test(?!Main\()|Fuzz|Example|Benchmark)|^var _ = (\w+\.)?Describe\(/m,
      helpers: /(?<!_test)\.go$/,
      frameworks: [{ name: 'go test' }],
      usual: 'go test',
    },
  ],
  listenCalls: [
    {
      extensions: ['go'],
      comments: 'slashes',
      // 6060 is where any program, a server or not, offers its profiler.
      call: /\.ListenAndServe(TLS)?\((?!"[\w.]*:6060")|\bnet\.Listen\("tcp|\.(Run|Start|Listen)\("[\w.]*:\d/,
      program: /^package main\b/m,
      ports: [
        /(?:\.(?:ListenAndServe(?:TLS)?|Run|Start|Listen)\((?:"tcp\d?",\s*)?|\bAddr:\s*)"[\w.]*:(\d{2,5})"/g,
        PORT_VARIABLE,
      ],
    },
  ],
  migrations: [
    { framework: 'Goose', path: /\.(sql|go)$/, content: /\+goose Up|goose\.AddMigration/ },
    { framework: 'sql-migrate', path: /\.sql$/, content: /^-- \+migrate Up/m },
    { path: /\.go$/, content: /"(xorm\.io\/xorm|gorm\.io\/gorm|github\.com\/uptrace\/bun)"/ },
    numberedWithSql('go'),
  ],
  orms: [
    { framework: 'GORM', extensions: ['go'], content: /^\tgorm\.Model$|^\t\w+ .*`.*\bgorm:"/m },
    { framework: 'Ent', extensions: ['go'], content: /^\tent\.Schema$/m },
  ],
  shell: [
    {
      commands: {
        test: 'go test',
        lint: 'go vet, golangci-lint run, staticcheck',
        format: 'gofmt, gofumpt, goimports, go fmt',
        build: 'go build',
        generate: 'go generate, sqlc generate',
        install: 'go mod tidy, go get, go install',
        other: 'go run',
      },
      listedOnly: 'go',
      tellingFlags: { gofmt: '-w' },
    },
  ],
  communityTags: words('go golang'),
};
