import { words } from '../../text/lists.ts';
import type { Manifest } from '../files/findings.ts';

// What generators and habit call a package when nobody has named it, and names that only say which part it is.
const PLACEHOLDERS = new Set(
  words(`root app apps application project myapp myproject monorepo workspace workspaces parent main src source
    package packages lib library core common shared utils api server client backend frontend web webapp website site
    www ui cli sdk service framework docs doc documentation test tests e2e example examples demo sample tools scripts
    build dev tmp temp untitled name readme repo code viteproject`),
);

const WRAPPER_SUFFIX = /[-_. ](mono-?repo|root|workspaces?|parent|aggregator|reactor|project|repo)$/i;

/** The same for `Spring PetClinic` and `spring-petclinic`. */
export function nameKey(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}

export function isPlaceholder(name: string): boolean {
  return nameKey(name) === '' || PLACEHOLDERS.has(nameKey(name)) || /^v\d+$|\$\{|\{\{|<%/.test(name);
}

/** A package's name without its scope, group, vendor or module path. */
export function shortName({ name = '', registry }: Pick<Manifest, 'name' | 'registry'>): string {
  const parts = (registry === 'go' ? name.replace(/[/.]v\d+$/, '') : name).split(/[/:]/);
  // A Go module may be a bare domain, such as `kiln.dev`.
  const domain = registry === 'go' && parts.length === 1 ? parts[0]?.split('.').at(-2) : undefined;
  return domain ?? parts.at(-1) ?? name;
}

/** What people call a package. An npm scope is part of the name, and `acme/framework` is known as `acme`. */
export function spokenName(manifest: Pick<Manifest, 'name' | 'registry'>): string {
  const { name = '', registry } = manifest;
  if (name.startsWith('@')) return name;
  const short = shortName(manifest);
  return registry === 'packagist' && isPlaceholder(short) ? (name.split('/')[0] ?? short) : short;
}

/** The product that a monorepo's wrapper is named after: `kiln` for `kiln-monorepo` or `@kiln/root`. */
export function unwrappedName(manifest: Pick<Manifest, 'name' | 'registry'>): string {
  const bare = shortName(manifest).replace(WRAPPER_SUFFIX, '').replace(/^_+/, '');
  return isPlaceholder(bare) ? (/^@([^/]+)\//.exec(manifest.name ?? '')?.[1] ?? bare) : bare;
}

export function soundsLikeWrapper(manifest: Pick<Manifest, 'name' | 'registry'>): boolean {
  return /(^|[-_.])(mono-?repo|root|workspaces?|parent)$/i.test(shortName(manifest));
}

const KIND_OF_PROJECT =
  /^(ansible (collection|role)|terraform (module|provider)|helm chart|github action)\s*[:–—-]\s+/i;

/** The name in a README's title, without its tagline. A sentence or a stock heading is no name. */
export function nameInTitle(title: string | undefined): string | undefined {
  const name = title
    ?.replace(KIND_OF_PROJECT, '')
    .split(/:\s|\s[-–—|·]\s|\s\(/)[0]
    ?.replace(/\p{Extended_Pictographic}|\uFE0F|\u200D/gu, '')
    .trim()
    .replace(/^welcome to (the )?/i, '');
  const isStock = /^(getting started|introduction|overview|about|installation|usage|(table of )?contents)\b/i;
  const isSlogan = /^([Yy]our|[Aa]n?) [a-z]/;
  return name && words(name).length <= 5 && !isStock.test(name) && !isSlogan.test(name) && !isPlaceholder(name)
    ? name
    : undefined;
}
