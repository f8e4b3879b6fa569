import { posix } from 'node:path';
import { parseXml } from '../../../text/formats.ts';
import { at, captures, listAt, textAt } from '../../../text/loose-data.ts';
import { shellWord } from '../../../text/printable.ts';
import type { ComponentKind, Declared, ManifestFormat, ManifestSource } from '../../manifest.ts';
import { fileAt, folderAt, hasFile, upwardFrom } from '../../tree.ts';

const SDK_KINDS: ReadonlyMap<string, ComponentKind> = new Map([
  ['Microsoft.NET.Sdk.Web', 'server'],
  ['Microsoft.NET.Sdk.BlazorWebAssembly', 'web-ui'],
  ['Microsoft.NET.Sdk.WebAssembly', 'web-ui'],
  ['Microsoft.NET.Sdk.Worker', 'server'],
  ['Aspire.AppHost.Sdk', 'server'],
]);

const SERVER_PACKAGE =
  /^(Aspire\.Hosting\.AppHost|Grpc\.AspNetCore|Microsoft\.(Azure\.Functions\.Worker|Extensions\.Hosting\.(WindowsServices|Systemd)))$/i;
const CONSUMER_PACKAGE = /^(Confluent\.Kafka|RabbitMQ\.Client|MassTransit)\b/i;
const PROJECT_FILE = /\.(\w\wproj|slnx?)$/i;
const TEST_PACKAGE = /\.Test\.Sdk$|^(xunit(\.v3.*|\.core)?|nunit|mstest(\.sdk|\.testframework)?|tunit)$/i;

/** The shared files that MSBuild imports: the nearest of each name, and those above it for as long as they ask. */
function sharedSettings({ folder, parsed }: ManifestSource): unknown[] {
  return ['Directory.Build.props', 'Directory.Build.targets', 'Directory.Packages.props'].flatMap((name) => {
    const chain = upwardFrom(folder).flatMap((above) => at(parsed(fileAt(above, name), parseXml), 'Project') ?? []);
    const last = chain.findIndex((scope) => listAt(scope, 'Import').length === 0);
    return last < 0 ? chain : chain.slice(0, last + 1);
  });
}

/** The project that the nearest solution lists as this one's tests, from this one's folder. */
function testProjectOf({ folder, head }: ManifestSource, name: string): string | undefined {
  for (const above of upwardFrom(folder)) {
    const solutions = above.files.filter(({ extension }) => /^slnx?$/.test(extension));
    const found = solutions
      .flatMap((solution) => captures(head(solution).replaceAll('\\', '/'), /"([^"\n]+\.\w\wproj)"/g))
      .find((path) => posix.basename(path).replace(/\.?(unit)?tests?\.\w+$/i, '') === name);
    if (found && fileAt(above, found)) return posix.relative(`/${folder.path}`, `/${above.path}${found}`);
  }
  return undefined;
}

function readProject(source: ManifestSource): Declared {
  const project = at(parseXml(source.text), 'Project');
  if (project === undefined) throw new Error('has no <Project> element');
  const projectName = source.file.name.replace(/\.\w+$/, '');
  const scopes = [project, ...sharedSettings(source)];
  // A condition in a shared file usually picks some projects, and one in the project itself picks a platform.
  const itemsOf = (group: string, key: string): unknown[] =>
    scopes.flatMap((scope) => {
      const applies = (item: unknown): boolean => scope === project || !at(item, '@Condition');
      return listAt(scope, group)
        .filter(applies)
        .flatMap((found) => listAt(found, key).filter(applies));
    });
  const written = (key: string): string[] =>
    itemsOf('PropertyGroup', key).flatMap((item) => textAt(item) ?? textAt(item, '#text') ?? []);
  const expanded = (value: string): string =>
    value.replace(/\$\((\w+)\)/g, (whole, key: string) =>
      key === 'MSBuildProjectName' ? projectName : (written(key)[0] ?? whole),
    );
  const property = (key: string): string | undefined =>
    written(key)
      .map(expanded)
      .find((value) => !value.includes('$('));
  const packages = ['PackageReference', 'GlobalPackageReference']
    .flatMap((key) => itemsOf('ItemGroup', key))
    .flatMap((reference) => textAt(reference, '@Include') ?? []);
  const sdk = (textAt(project, '@Sdk') ?? textAt(listAt(project, 'Sdk')[0], '@Name') ?? '').replace(/[/;].*/, '');
  if (TEST_PACKAGE.test(sdk)) packages.push(sdk);
  const isTests =
    property('IsTestProject')?.toLowerCase() === 'true' || packages.some((name) => TEST_PACKAGE.test(name));
  const outputType = property('OutputType') ?? '';
  const isExecutable = /exe$/i.test(outputType);
  const has = (pattern: RegExp): boolean => packages.some((name) => pattern.test(name));
  const targets = [property('TargetFramework'), property('TargetFrameworks')]
    .flatMap((list) => list?.split(';') ?? [])
    .filter(Boolean);
  const isMobile =
    property('UseMaui') === 'true' || targets.some((target) => /-(android|ios|maccatalyst)/.test(target));
  const hasWindows =
    ['UseWPF', 'UseWindowsForms', 'UseWinUI'].some((key) => property(key) === 'true') || has(/^Avalonia\.Desktop$/);
  const kinds: [boolean, ComponentKind | undefined][] = [
    // Classic ASP.NET builds a library that IIS hosts.
    [!sdk && /349c5851-65df-11da-9384-00065b846f21/i.test(source.text), 'server'],
    [isTests || /^library$/i.test(outputType), undefined],
    [/^(win|appcontainer)exe$/i.test(outputType) || (isExecutable && (isMobile || hasWindows)), 'app'],
    [
      isExecutable && (has(SERVER_PACKAGE) || (has(CONSUMER_PACKAGE) && hasFile(source.folder, /^Dockerfile/))),
      'server',
    ],
    [true, SDK_KINDS.get(sdk)],
  ];
  const kind = kinds.find(([fits]) => fits)?.[1];
  const isProgram = !isTests && (kind !== undefined || isExecutable);
  // `dotnet` refuses to choose between the projects and solutions of one folder.
  const isAlone = source.folder.files.filter(({ name }) => PROJECT_FILE.test(name)).length === 1;
  const file = shellWord(source.file.name);
  const named = isAlone ? '' : ` ${file}`;
  const testProject = testProjectOf(source, projectName);
  const canRun = isProgram && !isMobile && targets.length < 2 && !has(/^Microsoft\.Azure\.Functions/);
  const version = targets.map((target) => /^net(?:coreapp)?(\d+\.\d+)/.exec(target)?.[1]).find(Boolean);
  const commands = {
    install: `dotnet restore${named}`,
    build: `dotnet build${named}`,
    test: isTests ? `dotnet test${named}` : testProject && `dotnet test ${shellWord(testProject)}`,
    run: canRun ? `dotnet run${named && ` --project${named}`}` : undefined,
    format: `dotnet format${named}`,
  };
  return {
    name: property('PackageId') ?? property('AssemblyName') ?? projectName,
    version: property('Version') ?? property('VersionPrefix'),
    description: property('Description'),
    licence: property('PackageLicenseExpression'),
    isPrivate: isTests || property('IsPackable')?.toLowerCase() === 'false',
    publishesTo: source
      .upward()
      .flatMap((above) =>
        ['nuget.config', 'NuGet.config', 'NuGet.Config'].flatMap((name) =>
          captures(source.head(fileAt(above, name)), /key="defaultPushSource"\s+value="([^"]+)/gi),
        ),
      ),
    isProgram,
    isForReuse: !isProgram && !isTests && !/\.(NoTargets|Traversal)$/.test(sdk),
    kind,
    frameworks: sdk === 'Microsoft.NET.Sdk.Web' ? ['aspnetcore'] : [],
    zone:
      isTests && source.folder.parent ? 'test' : folderAt(source.folder, '.template.config') ? 'fixture' : undefined,
    tools: sdk ? ['nuget', 'dotnet'] : ['nuget'],
    runtimes: version ? [{ name: 'dotnet', version }] : [],
    uses: itemsOf('ItemGroup', 'ProjectReference')
      .flatMap((reference) => textAt(reference, '@Include')?.replaceAll('\\', '/') ?? [])
      .flatMap((path) => (path.includes('$(') ? [] : posix.dirname(path))),
    runtime: packages,
    links: { repository: property('RepositoryUrl'), homepage: property('PackageProjectUrl') },
    commands: sdk || at(project, '@ToolsVersion') === undefined ? commands : { build: `msbuild ${file}` },
  };
}

function readSolution({ file, text }: ManifestSource): Declared | undefined {
  if (!/\.(cs|fs|vb)proj"/i.test(text)) return undefined;
  const solution = shellWord(file.name);
  return {
    name: file.name.replace(/\.\w+$/, ''),
    isWrapper: true,
    commands: {
      install: `dotnet restore ${solution}`,
      format: `dotnet format ${solution}`,
      build: `dotnet build ${solution}`,
      test: /(tests?|specs)\.\w\wproj"/i.test(text) ? `dotnet test ${solution}` : undefined,
    },
  };
}

const DOTNET = { label: '.NET', registry: 'nuget', ignoreCase: true, read: readProject } as const;

export const MANIFESTS: readonly ManifestFormat[] = [
  { ...DOTNET, language: 'C#', files: ['*.csproj'], marksPackage: true },
  { label: '.NET', language: 'C#', files: ['*.sln{,x}'], ignoreCase: true, read: readSolution },
  { ...DOTNET, language: 'F#', files: ['*.fsproj'], marksPackage: true },
  { ...DOTNET, language: 'Visual Basic .NET', files: ['*.vbproj'] },
];
