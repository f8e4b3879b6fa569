import { type Manifest, packageFolderOf } from '../../survey/files/findings.ts';
import { groupBy, unique } from '../../text/lists.ts';
import { shownPath } from '../../text/paths.ts';

// Registries differ on the signs within a name, and a JVM module is named without its group.
function keyOf(ecosystem: string, name: string): string {
  return `${ecosystem} ${name
    .slice(name.lastIndexOf(':') + 1)
    .toLowerCase()
    .replace(/[_.]/g, '-')}`;
}

/** Gives the paths of the other components that a folder's manifests depend on, by path or by name. */
export function usesFinder(shipped: readonly Manifest[]): (folder: string, own: Manifest[]) => string[] {
  const folders = new Set(shipped.map(packageFolderOf));
  const byName = groupBy(
    shipped.filter(({ name, isWrapper, isLinkedByPath }) => name && !isWrapper && !isLinkedByPath),
    ({ ecosystem, name = '' }) => keyOf(ecosystem, name),
  );
  const folderOf = (ecosystem: string, name: string): string[] => {
    const candidates = unique(byName.get(keyOf(ecosystem, name))?.map(packageFolderOf) ?? []);
    return candidates.length === 1 ? candidates : [];
  };
  return (folder, own) => {
    const used = own.flatMap(({ ecosystem, kind, uses, dependencies, runtimeDependencies, isLinkedByPath }) => [
      ...uses.filter((path) => folders.has(path)),
      // What is bundled into an interface is often listed for development only.
      ...(kind === 'web-ui' || kind === 'app' ? dependencies : runtimeDependencies).flatMap((name) =>
        isLinkedByPath ? [] : folderOf(ecosystem, name),
      ),
    ]);
    return unique(used)
      .filter((path) => path !== folder)
      .map(shownPath)
      .sort();
  };
}
