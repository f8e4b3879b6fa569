import { parseXml } from '../../../text/formats.ts';
import { at, listAt, textAt } from '../../../text/loose-data.ts';
import { shellWord } from '../../../text/printable.ts';
import type { ComponentKind, Declared, ManifestFormat, ManifestSource } from '../../manifest.ts';
import { fileAt, upwardFrom } from '../../tree.ts';

const SDK_KINDS: ReadonlyMap<string, ComponentKind> = new Map([
  ['Microsoft.NET.Sdk.Web', 'server'],
  ['Microsoft.NET.Sdk.BlazorWebAssembly', 'web-ui'],
]);

const TEST_PACKAGE = /\.Test\.Sdk$|^(xunit(\.v3.*|\.core)?|nunit|mstest(\.sdk|\.testframework)?|tunit)$/i;

/** The shared files that MSBuild imports: the nearest of each name, and those above it for as long as they ask. */
function sharedSettings({ folder, parsed }: ManifestSource): unknown[] {
  return ['Directory.Build.props', 'Directory.Build.targets', 'Directory.Packages.props'].flatMap((name) => {
    const chain = upwardFrom(folder).flatMap((above) => at(parsed(fileAt(above, name), parseXml), 'Project') ?? []);
    const last = chain.findIndex((scope) => listAt(scope, 'Import').length === 0);
    return last < 0 ? chain : chain.slice(0, last + 1);
  });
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
  const isApp = /^winexe$/i.test(outputType) || (/^exe$/i.test(outputType) && property('UseMaui') === 'true');
  const kind = isTests || /^library$/i.test(outputType) ? undefined : isApp ? 'app' : SDK_KINDS.get(sdk);
  const isProgram = !isTests && (kind !== undefined || sdk.endsWith('.Worker') || /exe$/i.test(outputType));
  return {
    name: property('PackageId') ?? property('AssemblyName') ?? projectName,
    version: property('Version') ?? property('VersionPrefix'),
    description: property('Description'),
    licence: property('PackageLicenseExpression'),
    isPrivate: isTests || property('IsPackable')?.toLowerCase() === 'false',
    isProgram,
    kind,
    runtime: packages,
    links: { repository: property('RepositoryUrl'), homepage: property('PackageProjectUrl') },
    commands: {
      build: 'dotnet build',
      test: isTests ? 'dotnet test' : undefined,
      run: isProgram ? 'dotnet run' : undefined,
    },
  };
}

function readSolution({ file, text }: ManifestSource): Declared | undefined {
  if (!/\.(cs|fs|vb)proj"/i.test(text)) return undefined;
  const solution = shellWord(file.name);
  return {
    name: file.name.replace(/\.\w+$/, ''),
    isWrapper: true,
    commands: {
      build: `dotnet build ${solution}`,
      test: /(tests?|specs)\.\w\wproj"/i.test(text) ? `dotnet test ${solution}` : undefined,
    },
  };
}

const DOTNET = { label: '.NET', registry: 'nuget', ignoreCase: true, read: readProject } as const;

export const MANIFESTS: readonly ManifestFormat[] = [
  { ...DOTNET, language: 'C#', files: ['*.csproj'], marksPackage: true },
  { label: '.NET', language: 'C#', files: ['*.sln{,x}'], ignoreCase: true, read: readSolution },
  { ...DOTNET, language: 'F#', files: ['*.fsproj'] },
  { ...DOTNET, language: 'Visual Basic .NET', files: ['*.vbproj'] },
];
