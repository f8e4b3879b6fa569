import { captures } from '../../../text/loose-data.ts';
import { scanCalls } from '../../build-code/scan.ts';
import type { Declared, ManifestFormat, ManifestSource } from '../../manifest.ts';

function readRockspec({ text }: ManifestSource): Declared {
  const code = scanCalls(text, 'lua');
  const rocks = (key: string): string[] =>
    (code.all(key)[0]?.strings ?? []).flatMap((rock) => captures(rock, /^([\w.-]+)/g));
  return {
    name: code.setting('package'),
    version: code.setting('version'),
    description: code.setting('summary'),
    licence: code.setting('license'),
    isProgram: code.has('bin'),
    isForReuse: true,
    runtime: rocks('dependencies').filter((name) => name !== 'lua'),
    development: rocks('test_dependencies'),
    links: { repository: code.setting('url'), homepage: code.setting('homepage'), issues: code.setting('issues_url') },
    commands: {
      build: 'luarocks make',
      test: code.body.some(({ path }) => /^test(_dependencies)?$/.test(path)) ? 'luarocks test' : undefined,
    },
  };
}

export const MANIFESTS: readonly ManifestFormat[] = [
  { label: 'LuaRocks', language: 'Lua', files: ['*.rockspec'], read: readRockspec },
];
