import { words } from '../../../text/lists.ts';
import { captures } from '../../../text/loose-data.ts';
import { shellWord } from '../../../text/printable.ts';
import { isForge, repositoryId } from '../../../text/urls.ts';
import { withoutComments } from '../../comments.ts';
import type { Declared, ManifestFormat, ManifestSource, Runtime } from '../../manifest.ts';
import type { Frameworks } from '../../schema.ts';
import { type FolderView, fileAt, hasFile } from '../../tree.ts';
import { isServer, mainFileOf, packagesOf, programsOf, sourcesOf } from './programs.ts';

export const FRAMEWORKS: readonly Frameworks[] = [
  { kind: 'app', names: words('github.com/wailsapp/wails fyne.io/fyne gioui.org github.com/hajimehoshi/ebiten') },
  {
    kind: 'server',
    names: words(`github.com/gin-gonic/gin github.com/labstack/echo github.com/gofiber/fiber github.com/go-chi/chi
      github.com/gorilla/mux github.com/julienschmidt/httprouter github.com/beego/beego github.com/go-kratos/kratos
      github.com/zeromicro/go-zero github.com/cloudwego/hertz github.com/gobuffalo/buffalo github.com/danielgtaylor/huma`),
  },
];

const unversioned = (module: string): string => module.replace(/\/v\d+$/, '');
const directive = (code: string, word: string): string =>
  captures(code, new RegExp(`^${word}\\b\\s*(\\([^)]*\\)|.*)`, 'gm')).join('\n');
const runtimesOf = (code: string): Runtime[] =>
  captures(code, /^go\s+(\d\S*)/gm).map((version) => ({ name: 'go', version }));

function readModule(source: ManifestSource): Declared {
  const { folder } = source;
  const code = withoutComments(source.text.replace(/^.*\/\/ indirect\b.*$/gm, ''), 'slashes');
  const name = /^[ \t]*module[\s(]+"?([^\s")]+)/m.exec(code)?.[1];
  if (!name) throw new Error('has no module line');
  const runtime = captures(directive(code, 'require'), /(?:^|[\s(])"?([^\s"(]+)"?[ \t]+v\d/g);
  const repository = repositoryId(`https://${name}`);
  const declared: Declared = {
    name,
    isPrivate: !/^[^/]+\.[^/]/.test(name),
    runtime,
    development: captures(directive(code, 'tool'), /([^\s()]+)/g),
    runtimes: runtimesOf(code),
    tools: ['go'],
    uses: captures(directive(code, 'replace'), /=>\s*"?(\.[^\s"]*)/g),
    links: { repository: isForge(repository) ? `https://${repository}` : undefined },
  };
  // A module without code only pins tools, or a site's theme.
  if (!packagesOf(folder).some((place) => sourcesOf(place).some((file) => file.name !== 'tools.go')))
    return { ...declared, kind: 'unknown', zone: folder.parent && /tools?$/.test(folder.name) ? 'upkeep' : undefined };

  const programs = programsOf(source);
  const namesake = programs.find((place) => place === folder || unversioned(name).endsWith(`/${place.name}`));
  const servers = programs.filter((place) => /(server|api|web)$/.test(place.name));
  // Beside a package of some size at the root, commands with other names are its utilities.
  const choices = namesake ? [namesake] : servers.length > 0 || sourcesOf(folder).length > 3 ? servers : programs;
  const hasFramework = FRAMEWORKS.some(({ names }) => runtime.some((module) => names.includes(unversioned(module))));
  const pathTo = ({ path }: FolderView): string => shellWord(`./${path.slice(folder.path.length)}`.slice(0, -1));
  const [program] = choices;
  return {
    ...declared,
    isProgram: choices.length > 0,
    entryPoints: [...new Set([...choices, ...programs])].slice(0, 12).flatMap((one) => mainFileOf(one, source)),
    isForReuse: choices.length === 0,
    kind: !hasFramework && choices.slice(0, 5).some((one) => isServer(one, name, source)) ? 'server' : undefined,
    commands: {
      install: 'go mod download',
      build: 'go build ./...',
      test: 'go test ./...',
      run: program && choices.length === 1 ? `go run ${pathTo(program)}` : undefined,
      lint: source.upward().some((above) => hasFile(above, /^\.golangci\./)) ? 'golangci-lint run' : 'go vet ./...',
      format: 'go fmt ./...',
    },
  };
}

/** It has no commands, as `./...` matches nothing outside a module. */
function readWorkspace({ text, folder }: ManifestSource): Declared | undefined {
  if (fileAt(folder, 'go.mod') || !/^use\b/m.test(text)) return undefined;
  return { isWrapper: true, isForReuse: true, runtimes: runtimesOf(text) };
}

export const MANIFESTS: readonly ManifestFormat[] = [
  { label: 'Go', language: 'Go', registry: 'go', files: ['go.mod'], marksPackage: true, read: readModule },
  { label: 'Go workspace', language: 'Go', files: ['go.work'], isBuildFile: true, read: readWorkspace },
];
