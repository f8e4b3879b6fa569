import { parseToml } from '../../../text/formats.ts';
import { at, keysAt, textAt } from '../../../text/loose-data.ts';
import type { Declared, ManifestFormat, ManifestSource } from '../../manifest.ts';
import { fileAt } from '../../tree.ts';

function readProject({ text, folder }: ManifestSource): Declared {
  const data = parseToml(text);
  const [name, version] = [textAt(data, 'name'), textAt(at(data, 'compat'), 'julia')];
  const pkg = (call: string): string => `julia --project -e 'using Pkg; Pkg.${call}()'`;
  return {
    name,
    version: textAt(data, 'version'),
    isForReuse: fileAt(folder, `src/${name}.jl`) !== undefined,
    runtime: keysAt(data, 'deps'),
    runtimes: version ? [{ name: 'julia', version }] : [],
    commands: { install: pkg('instantiate'), test: fileAt(folder, 'test/runtests.jl') && pkg('test') },
  };
}

export const MANIFESTS: readonly ManifestFormat[] = [
  { label: 'Julia', language: 'Julia', files: ['{,Julia}Project.toml'], read: readProject },
];
