import { parseYaml } from '../../../text/formats.ts';
import { at, captures, isRecord, keysAt, listAt, textAt } from '../../../text/loose-data.ts';
import { shellWord } from '../../../text/printable.ts';
import type { Declared, ManifestFormat, ManifestSource } from '../../manifest.ts';
import { fileAt, hasFile, upwardFrom } from '../../tree.ts';

/** The commands of whichever tool the project is set up for. */
function toolingOf({ folder }: ManifestSource, programs: string[], hasTests: boolean): Declared {
  const has = (name: string): boolean => upwardFrom(folder).some((above) => fileAt(above, name));
  const tool = has('stack.yaml') && !has('cabal.project') ? 'stack' : 'cabal';
  // Cabal cannot read hpack's file.
  const canBuild = tool === 'stack' || hasFile(folder, /\.cabal$/);
  const program = programs.length === 1 ? programs[0] : programs.find((name) => fileAt(folder, `${name}.cabal`));
  const commands = {
    install: `${tool} build --only-dependencies`,
    build: `${tool} build`,
    test: hasTests ? `${tool} test` : undefined,
    run: program && `${tool} run ${shellWord(program)}`,
  };
  return { isProgram: programs.length > 0, ...(canBuild && { tools: [tool], commands }) };
}

function readCabal(source: ManifestSource): Declared {
  const code = source.text.replace(/^[ \t]*--.*/gm, '');
  const field = (key: string): string | undefined => new RegExp(`^ *${key} *:\\s*(\\S.*)`, 'im').exec(code)?.[1];
  const stanzas = code.split(/^(?=\S)/m);
  const needs = (opening: RegExp): string[] =>
    stanzas
      .filter((stanza) => opening.test(stanza))
      .flatMap((stanza) => stanza.split(/^ +(?=[\w-]+ *:(?!\S*\{)|if |else\b)/m))
      .filter((entry) => /^build-depends/i.test(entry))
      .flatMap((entry) => captures(entry, /(?:^[\w-]+ *:|,)\s*([a-z][\w-]*)/gi));
  const programs = captures(code, /^executable +(\S+)/gim);
  return {
    name: field('name'),
    version: field('version'),
    description: field('synopsis'),
    licence: field('license'),
    isForReuse: programs.length === 0 && /^library\b/im.test(code),
    runtime: needs(/^(library|executable|common)\b/i),
    development: needs(/^(test-suite|benchmark)\b/i),
    links: { repository: field('location'), homepage: field('homepage'), issues: field('bug-reports') },
    ...toolingOf(source, programs, /^test-suite /im.test(code)),
  };
}

/** hpack writes the Cabal file, which says the same where it is checked in. */
function readHpack(source: ManifestSource): Declared | undefined {
  if (hasFile(source.folder, /\.cabal$/) || !/^[ \t]*(source-dirs|ghc-options):/m.test(source.text)) return undefined;
  const data = parseYaml(source.text);
  const name = textAt(data, 'name');
  const programs = name && at(data, 'executable') ? [name] : keysAt(data, 'executables');
  const listed = at(data, 'dependencies');
  const needs = isRecord(listed)
    ? keysAt(listed)
    : listAt(listed).flatMap((need) => textAt(need) ?? textAt(need, 'name') ?? []);
  return {
    name,
    version: textAt(data, 'version'),
    description: textAt(data, 'synopsis'),
    licence: textAt(data, 'license'),
    isForReuse: programs.length === 0 && at(data, 'library') !== undefined,
    runtime: needs.flatMap((need) => /^[\w-]+/.exec(need)?.[0] ?? []),
    ...toolingOf(source, programs, at(data, 'tests') !== undefined),
  };
}

export const MANIFESTS: readonly ManifestFormat[] = [
  { label: 'Haskell', language: 'Haskell', files: ['*.cabal'], marksPackage: true, read: readCabal },
  { label: 'hpack', language: 'Haskell', files: ['package.yaml'], read: readHpack },
];
