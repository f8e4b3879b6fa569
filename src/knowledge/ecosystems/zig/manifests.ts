import { textAt } from '../../../text/loose-data.ts';
import { scanCalls } from '../../build-code/scan.ts';
import type { Declared, ManifestFormat, ManifestSource } from '../../manifest.ts';
import { fileAt } from '../../tree.ts';

function readPackage({ file, text, folder, parsed }: ManifestSource): Declared | undefined {
  const isScript = file.name === 'build.zig';
  if (isScript && fileAt(folder, 'build.zig.zon')) return undefined;
  const code = scanCalls(isScript ? '' : text, 'zig');
  const script = scanCalls(textAt(parsed(fileAt(folder, 'build.zig'), String)) ?? '', 'zig');
  const steps = script.all('step').map(({ value }) => value);
  const isForReuse = script.has('addModule addLibrary addStaticLibrary addSharedLibrary');
  const [name] = code.all('name')[0]?.args ?? [];
  // A library's executables are its examples and benchmarks.
  const isProgram = isForReuse
    ? steps.includes('run') && script.filter((one) => one.text === 'src/main.zig').length > 0
    : steps.includes('run') || script.has('addExecutable');
  const version = code.setting('minimum_zig_version');
  const step = (job: string): string | undefined => (steps.includes(job) ? `zig build ${job}` : undefined);
  return {
    name: name?.text ?? name?.name,
    version: code.setting('version'),
    kind: isProgram ? 'cli' : isForReuse ? 'library' : 'unknown',
    runtimes: version ? [{ name: 'zig', version }] : [],
    uses: code.all('path').flatMap(({ value }) => value ?? []),
    runtime: code.all('dependencies')[0]?.args[0]?.args.map((one) => one.name),
    commands: { build: 'zig build', test: step('test'), run: step('run'), lint: step('lint'), format: 'zig fmt .' },
  };
}

export const MANIFESTS: readonly ManifestFormat[] = [
  { label: 'Zig', language: 'Zig', files: ['build.zig.zon'], read: readPackage },
  { label: 'Zig', language: 'Zig', files: ['build.zig'], isBuildFile: true, read: readPackage },
];
