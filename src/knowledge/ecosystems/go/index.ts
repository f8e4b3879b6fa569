import { words } from '../../../text/lists.ts';
import type { Pack } from '../../schema.ts';
import { numberedWithSql, PORT_VARIABLE } from '../../signs.ts';
import { MANIFESTS } from './manifests.ts';

export const go: Pack = {
  manifests: MANIFESTS,
  tools: [
    { name: 'go', category: 'package-manager', label: 'Go workspace', files: ['go.work'] },
    { name: 'goreleaser', category: 'build', label: 'GoReleaser', files: ['{,.}goreleaser.{yml,yaml}'] },
    { name: 'golangci-lint', category: 'lint', files: ['.golangci{,[._-]*}'] },
  ],
  frameworks: [
    {
      kind: 'server',
      names: words(`github.com/gin-gonic/gin github.com/labstack/echo github.com/gofiber/fiber github.com/go-chi/chi
        github.com/gorilla/mux github.com/julienschmidt/httprouter github.com/beego/beego`),
    },
  ],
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
      call: /\.ListenAndServe(TLS)?\(|\bnet\.Listen\("tcp|\.(Run|Start|Listen)\("[\w.]*:\d/,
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
