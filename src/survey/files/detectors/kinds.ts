import type { ComponentKind, Declared } from '../../../knowledge/manifest.ts';
import type { Frameworks } from '../../../knowledge/schema.ts';
import { type Manifest, packageFolderOf } from '../findings.ts';

/** Whether one package names another of the same repository, by its path or its name. */
export function isBuiltFrom({ ecosystem, uses, runtimeDependencies }: Manifest, part: Manifest): boolean {
  const name = part.name?.toLowerCase() ?? '';
  return ecosystem === part.ecosystem && (uses.includes(packageFolderOf(part)) || runtimeDependencies.includes(name));
}

/** A script that comes with something described as a library or a framework is a convenience, not its purpose. */
function isMainlyLibrary({ isForReuse = false, description = '' }: Declared): boolean {
  const subject = description.split(/\b(?:for|that|which|to|with|using|of|from)\b/i)[0] ?? '';
  return (
    isForReuse &&
    /\b(library|framework|sdk|toolkit|parser|orm)\b/i.test(subject) &&
    !/\b(cli|command[- ]line|tool|test(ing)?)\b/i.test(description)
  );
}

function plainKind(declared: Declared): ComponentKind {
  if (declared.isProgram && !isMainlyLibrary(declared)) return 'cli';
  return declared.isForReuse ? 'library' : 'unknown';
}

export function kindOf(
  frameworks: readonly Frameworks[],
  declared: Declared,
): { kind: ComponentKind; framework?: string } {
  const plain = declared.kind ?? plainKind(declared);
  const run = declared.tasks?.run ?? declared.commands?.run;
  if (declared.kind || declared.isForReuse) return { kind: plain };
  // A Go module's major version is part of its path.
  const spelled = (names: string[] = []): string[] => names.map((name) => name.toLowerCase().replace(/\/v\d+$/, ''));
  const [runtime, development] = [spelled(declared.runtime), spelled(declared.development)];
  for (const { kind, names, mayBeBuildTime } of frameworks) {
    // Without a way to start it, a build-time framework is only there for tests or documentation.
    const countsAll = mayBeBuildTime && run !== undefined && !declared.isProgram;
    const framework = names.find((name) => runtime.includes(name) || (countsAll && development.includes(name)));
    if (framework && (kind !== 'web-ui' || !mayBeBuildTime || run)) return { kind, framework };
  }
  return { kind: plain };
}
