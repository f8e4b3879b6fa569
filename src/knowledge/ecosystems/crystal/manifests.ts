import { parseYaml } from '../../../text/formats.ts';
import { keysAt, textAt } from '../../../text/loose-data.ts';
import type { Declared, ManifestFormat, ManifestSource } from '../../manifest.ts';
import { fileAt, folderAt } from '../../tree.ts';

function readShard({ text, folder }: ManifestSource): Declared {
  const data = parseYaml(text);
  const [targets, version] = [keysAt(data, 'targets'), textAt(data, 'crystal')];
  return {
    name: textAt(data, 'name'),
    version: textAt(data, 'version'),
    description: textAt(data, 'description'),
    licence: textAt(data, 'license'),
    isProgram: targets.length > 0,
    isForReuse: targets.length === 0 && !fileAt(folder, 'shard.lock'),
    runtime: keysAt(data, 'dependencies'),
    development: keysAt(data, 'development_dependencies'),
    runtimes: version ? [{ name: 'crystal', version }] : [],
    tools: ['shards'],
    commands: {
      install: 'shards install',
      build: targets.length > 0 ? 'shards build' : undefined,
      test: folderAt(folder, 'spec') && 'crystal spec',
      run: targets.length === 1 ? 'shards run' : undefined,
      format: 'crystal tool format',
    },
  };
}

export const MANIFESTS: readonly ManifestFormat[] = [
  { label: 'Crystal', language: 'Crystal', files: ['shard.yml'], read: readShard },
];
