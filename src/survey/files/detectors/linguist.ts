// What GitHub Linguist's data says beyond doubt. The build runs this file, and bundles only the two lists.
import * as linguist from 'linguist-languages';
import { groupBy, unique, words } from '../../../text/lists.ts';

interface LinguistEntry {
  name: string;
  type: string;
  group?: string;
  extensions?: readonly string[];
  interpreters?: readonly string[];
}

/** Linguist calls these programming languages, but the inventory lists their files as build configuration. */
const NOT_CODE = new Set(words('Makefile Dockerfile CMake Starlark Meson Just Earthly Procfile'));

// Linguist groups these under a language that their authors would not recognise them by.
const UNFOLDED = new Set(['OpenCL']);

const ENTRIES = Object.values(linguist as unknown as Record<string, LinguistEntry>);
const isCode = ({ type, name, group }: LinguistEntry): boolean =>
  type === 'programming' && !NOT_CODE.has(name) && !NOT_CODE.has(group ?? '');
const foldedName = ({ name, group }: LinguistEntry): string => (UNFOLDED.has(name) ? name : (group ?? name));

function soleOwners(keysOf: (entry: LinguistEntry) => readonly string[] | undefined): Map<string, string> {
  const claims = ENTRIES.flatMap((entry) => (keysOf(entry) ?? []).map((key) => ({ key, entry })));
  const owners = new Map<string, string>();
  for (const [key, rivals] of groupBy(claims, (claim) => claim.key)) {
    const [owner, ...others] = unique(rivals.map(({ entry }) => (isCode(entry) ? foldedName(entry) : undefined)));
    if (owner && others.length === 0) owners.set(key, owner);
  }
  return owners;
}

export const EXTENSION_OWNERS: [string, string][] = [
  ...soleOwners(({ extensions }) => extensions?.map((extension) => extension.slice(1).toLowerCase())),
];
export const INTERPRETER_OWNERS: [string, string][] = [...soleOwners(({ interpreters }) => interpreters)];
