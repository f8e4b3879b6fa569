import { captures } from '../../../text/loose-data.ts';
import { withoutComments } from '../../comments.ts';
import { type Declared, type ManifestFormat, type ManifestSource, quotedAfter } from '../../manifest.ts';

function readRockspec({ text }: ManifestSource): Declared {
  const code = withoutComments(text, 'dashes');
  const field = (key: string): string | undefined => quotedAfter(code, new RegExp(`\\b${key}\\s*=`));
  const rocks = (key: string): string[] =>
    captures(new RegExp(`\\b${key}\\s*=\\s*\\{([^}]*)`).exec(code)?.[1] ?? '', /['"]([\w.-]+)[^'"]*['"]/g);
  return {
    name: field('package'),
    version: field('version'),
    description: field('summary'),
    licence: field('license'),
    isProgram: /\bbin\s*=\s*\{/.test(code),
    isForReuse: true,
    runtime: rocks('dependencies').filter((name) => name !== 'lua'),
    development: rocks('test_dependencies'),
    links: { repository: field('url'), homepage: field('homepage'), issues: field('issues_url') },
    commands: { build: 'luarocks make', test: /^test(_dependencies)?\s*=/m.test(code) ? 'luarocks test' : undefined },
  };
}

export const MANIFESTS: readonly ManifestFormat[] = [
  { label: 'LuaRocks', language: 'Lua', files: ['*.rockspec'], read: readRockspec },
];
