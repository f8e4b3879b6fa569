import { parseXml } from '../../../text/formats.ts';
import { at, listAt, textAt } from '../../../text/loose-data.ts';
import type { ComponentKind } from '../findings.ts';
import { type Declared, fileAt, type ManifestFormat, type ManifestSource, upwardFrom } from './format.ts';

const SDK_KINDS: ReadonlyMap<string, ComponentKind> = new Map([
  ['Microsoft.NET.Sdk.Web', 'server'],
  ['Microsoft.NET.Sdk.BlazorWebAssembly', 'web-ui'],
]);

function readProject({ text, file, folder, parsed }: ManifestSource): Declared {
  const project = at(parseXml(text), 'Project');
  if (project === undefined) throw new Error('has no <Project> element');
  const shared = upwardFrom(folder).map((above) =>
    at(parsed(fileAt(above, 'Directory.Build.props'), parseXml), 'Project'),
  );
  const unconditional = (group: string): unknown[] =>
    [project, ...shared].flatMap((scope) =>
      listAt(scope, group).filter((item) => scope === project || !at(item, '@Condition')),
    );
  const properties = unconditional('PropertyGroup');
  const property = (key: string): string | undefined =>
    properties.map((group) => textAt(group, key)).find((value) => value && !value.includes('$('));
  const packages = unconditional('ItemGroup')
    .flatMap((group) => listAt(group, 'PackageReference'))
    .flatMap((reference) => textAt(reference, '@Include') ?? []);
  const isTests =
    property('IsTestProject') === 'true' ||
    packages.some((name) => /\.Test\.Sdk$|^(xunit(\.v3)?|nunit|mstest)$/i.test(name));
  const kind = isTests ? undefined : SDK_KINDS.get(textAt(project, '@Sdk') ?? '');
  const isProgram = !isTests && (kind !== undefined || /exe$/i.test(property('OutputType') ?? ''));
  return {
    name: property('PackageId') ?? property('AssemblyName') ?? file.name.replace(/\.\w+$/, ''),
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

const DOTNET = { ecosystem: '.NET', registry: 'nuget', read: readProject } as const;

export const DOTNET_FORMATS: readonly ManifestFormat[] = [
  { ...DOTNET, language: 'C#', extensions: ['csproj'], names: /\.csproj$/i },
  { ...DOTNET, language: 'F#', extensions: ['fsproj'], names: /\.fsproj$/i },
  { ...DOTNET, language: 'Visual Basic .NET', extensions: ['vbproj'], names: /\.vbproj$/i },
];
