import { words } from '../../../text/lists.ts';
import type { Pack } from '../../schema.ts';
import { numberedWithSql } from '../../signs.ts';
import { DRIVERS } from './drivers.ts';
import { MANIFESTS } from './manifests.ts';
import { PORT_SETTINGS } from './ports.ts';

export const dotnet: Pack = {
  manifests: MANIFESTS,
  tools: [
    { name: 'nuget', category: 'package-manager', label: '.NET dependencies', files: ['packages.config'] },
    {
      name: 'nuget',
      category: 'package-manager',
      label: 'NuGet manifest',
      files: ['*.nuspec'],
      ignoreCase: true,
      sample: 'Kiln.nuspec',
    },
    { name: 'paket', category: 'package-manager', label: '.NET dependencies', files: ['paket.dependencies'] },
    {
      name: 'msbuild',
      category: 'build',
      label: 'MSBuild settings',
      files: ['Directory.{Build,Packages}.{props,targets}'],
    },
    {
      name: 'msbuild',
      category: 'build',
      label: '.NET solution',
      files: ['*.sln{,x}'],
      ignoreCase: true,
      sample: 'Kiln.sln',
    },
    { name: 'aspnet', category: 'env', label: 'Application settings', files: ['appsettings{,.*}.json'] },
    {
      name: 'stylecop',
      category: 'lint',
      label: 'StyleCop',
      files: ['stylecop.json'],
      dependencies: ['stylecop.analyzers'],
    },
    { name: 'roslynator', category: 'lint', dependencies: ['roslynator.*'] },
    { name: 'sonaranalyzer', category: 'lint', dependencies: ['sonaranalyzer.*'] },
    { name: 'meziantou.analyzer', category: 'lint', dependencies: ['meziantou.analyzer'] },
    { name: 'fsharplint', category: 'lint', label: 'FSharpLint', files: ['fsharplint.json'] },
    {
      name: 'csharpier',
      category: 'format',
      label: 'CSharpier',
      files: ['.csharpier{rc,rc.json,rc.yaml,ignore}'],
      dependencies: ['csharpier.msbuild'],
    },
    { name: 'fantomas', category: 'format', label: 'Fantomas', files: ['.fantomasignore'] },
    { name: 'xstyler', category: 'format', label: 'XAML Styler', files: ['Settings.XamlStyler'] },
    { name: 'security-code-scan', category: 'security', dependencies: ['securitycodescan*'] },
    { name: 'dotnet', category: 'task-runner', label: '.NET CLI' },
    { name: 'cake', category: 'task-runner', label: 'Cake', files: ['build.cake'], dependencies: ['cake.frosting'] },
    { name: 'nuke', category: 'task-runner', dependencies: ['nuke.common'] },
  ],
  versionFiles: [
    { runtime: 'dotnet', files: ['global.json'], version: /"sdk"\s*:\s*\{[^}]*"version"\s*:\s*"([^"]+)"/ },
  ],
  drivers: DRIVERS,
  folders: [
    { means: 'vendored', names: ['lib'], within: 'wwwroot' },
    { means: 'generated', names: ['bin', 'obj'], beside: ['*.{cs,fs,vb}proj'] },
    { means: 'test', names: ['*.{Test,Spec}{,s}{,.*}', '*.*[a-zI]Tests'] },
    { means: 'example', names: ['*.{Sample,Example,Benchmark}{,s}'] },
  ],
  languages: [
    { name: 'C#', extensions: ['cs', 'cake'] },
    { name: 'F#', extensions: ['fs'] },
    { name: 'Razor', extensions: ['razor', 'cshtml'] },
    { name: 'XAML', extensions: ['xaml', 'axaml'] },
  ],
  generatedFiles: ['*.{g,g.i,[Dd]esigner}.{cs,vb}'],
  testFiles: ['*[a-z0-9]Test{,s}.{cs,fs}'],
  buildScripts: ['[Bb]uild.cake'],
  buildWrappers: ['{nuget,paket,paket.bootstrapper}.exe'],
  tests: [
    {
      extensions: words('cs fs vb'),
      names: /(Tests?|Specs?|Facts)\.\w+$/,
      declares: /[[<](\w*Fact|\w*Theory|Test|TestCase|TestCaseSource|(Data)?TestMethod)[\]>(,]/,
      frameworks: [
        { name: 'xunit', label: 'xUnit', sign: /\bXunit\b|[[<](Fact|Theory)\b/, dependency: /^xunit/ },
        { name: 'nunit', label: 'NUnit', sign: /\bNUnit\b|\[TestFixture\b/, dependency: /^nunit/ },
        { name: 'mstest', label: 'MSTest', sign: /TestTools\.UnitTesting|[[<]TestMethod\b/, dependency: /^mstest/ },
        { name: 'tunit', label: 'TUnit', sign: /\bTUnit\b/, dependency: /^tunit/ },
      ],
    },
  ],
  listenCalls: [
    {
      extensions: ['cs'],
      comments: 'slashes',
      call: /\bWebApplication\.Create\w*\(|\.(ConfigureWebHostDefaults|UseKestrel)\(|\bnew (Http|Tcp)Listener\(/,
      program: /\bstatic\b.*\bMain\(|^(var|using var) \w+ = /m,
      ports: [
        /\.(?:Run|RunAsync|UseUrls|Add)\("https?:\/\/[^":]+:(\d{2,5})\b/g,
        /(?:\.Listen\w*|TcpListener)\((?:[\w.]+,\s*)?(\d{2,5})\b/g,
      ],
    },
  ],
  portSettings: PORT_SETTINGS,
  migrations: [
    { framework: 'Entity Framework', path: /\.cs$/, content: /MigrationBuilder|ModelSnapshot|DbMigration/ },
    { framework: 'FluentMigrator', path: /\.cs$/, content: /FluentMigrator/ },
    numberedWithSql('cs'),
  ],
  orms: [
    {
      framework: 'Entity Framework',
      extensions: ['cs'],
      content: /^[ \t]*public (virtual |required )*DbSet<\w+> \w+/m,
    },
  ],
  shell: [
    {
      commands: { test: 'dotnet test', format: 'dotnet format', build: 'dotnet build', other: 'dotnet run' },
    },
  ],
  communityTags: words('c# csharp dotnet .net nuget'),
};
