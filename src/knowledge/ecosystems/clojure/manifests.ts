import { captures } from '../../../text/loose-data.ts';
import { type Declared, type ManifestFormat, type ManifestSource, quotedAfter } from '../../manifest.ts';
import { folderAt } from '../../tree.ts';

const uncommented = (text: string): string => text.replace(/("(?:\\.|[^"\\])*")|;.*/g, '$1');

/** Profiles and aliases come last by custom, and what they bring is for development. */
function dependenciesIn(code: string, pattern: RegExp): Pick<Declared, 'runtime' | 'development'> {
  const [main = '', ...extras] = code.split(/:(?:profiles|aliases)\b/);
  return { runtime: captures(main, pattern), development: captures(extras.join(' '), pattern) };
}

function readProject({ text, folder }: ManifestSource): Declared | undefined {
  const code = uncommented(text);
  const [, name, version] = /\(\s*defproject\s+(\S+)\s+(?:"([^"]+)")?/.exec(code) ?? [];
  if (!name) return undefined;
  const isProgram = /:main\s+(?!nil\b)/.test(code.split(':profiles')[0] ?? '');
  return {
    name,
    version,
    description: quotedAfter(code, /:description/),
    isProgram,
    isForReuse: !isProgram && /:(deploy-repositories|scm)\b/.test(code),
    ...dependenciesIn(code, /\[\s*(?:[\w.-]+\/)?([\w.-]+)\s+"\d/g),
    tools: ['lein'],
    commands: {
      install: 'lein deps',
      build: isProgram ? 'lein uberjar' : 'lein jar',
      test: folderAt(folder, 'test') && 'lein test',
      run: isProgram ? 'lein run' : undefined,
    },
  };
}

function readDeps({ text, folder }: ManifestSource): Declared {
  const code = uncommented(text);
  // An alias may only add paths, so it counts when it names something to start.
  const alias = (name: string): string | undefined => {
    const body = new RegExp(`:${name}\\s+\\{((?:[^{}]|\\{(?:[^{}]|\\{[^{}]*\\})*\\})*)\\}`).exec(code)?.[1] ?? '';
    const mode = body.includes(':main-opts') ? 'M' : body.includes(':exec-fn') && 'X';
    return mode ? `clojure -${mode}:${name}` : undefined;
  };
  const run = alias('run') ?? alias('run-m');
  return {
    name: folder.parent && folder.name,
    isProgram: run !== undefined,
    isForReuse: !run && code.includes('deps-deploy'),
    ...dependenciesIn(code, /[\s{](?:[\w.-]+\/)?([\w.-]+)\s*\{\s*:(?:mvn|git)\//g),
    uses: captures(code, /:local\/root\s+"([^"]+)"/g),
    tools: ['clj'],
    commands: { install: 'clojure -P', test: alias('test'), run },
  };
}

export const MANIFESTS: readonly ManifestFormat[] = [
  { label: 'Clojure', language: 'Clojure', files: ['project.clj'], marksPackage: true, read: readProject },
  { label: 'Clojure', language: 'Clojure', files: ['deps.edn'], marksPackage: true, read: readDeps },
];
