// What a module's folders say, whichever tool builds it.
import { captures } from '../../../text/loose-data.ts';
import type { ComponentKind, ManifestSource } from '../../manifest.ts';
import { type FileView, type FolderView, folderAt, hasFile } from '../../tree.ts';

const ENTRY_NAME = /^(\w*(Application|App|Main|Server|Launcher|Cli)|main)\.(java|kt|scala|groovy)$/;
const ENTRY = /^[ \t]*((public )?static void|(suspend )?fun|def) main\s*\(|^object \w+ extends (IO|ZIO)?App|^@main\b/m;
const MOST_ENTRIES = 3;
const DESKTOP = /^(javafx-(controls|fxml)|flatlaf|gdx-backend-lwjgl3?|scalafx)$/;
const SERVING = /^grpc-(netty|services)|^kafka-(clients|streams)$|^spring-(kafka|rabbit)$|^amqp-client$|-starter-amqp$/;

export function filesBelow(folder: FolderView | undefined): FileView[] {
  const found: FileView[] = [];
  const gather = ({ files, folders }: FolderView): void => {
    for (const file of files) found.push(file);
    folders.forEach(gather);
  };
  if (folder) gather(folder);
  return found;
}

export function hasMain({ folder, head }: ManifestSource): boolean {
  return filesBelow(folderAt(folder, 'src/main'))
    .filter(({ name }) => ENTRY_NAME.test(name))
    .sort((a, b) => a.folder.path.length - b.folder.path.length)
    .slice(0, MOST_ENTRIES)
    .some((file) => ENTRY.test(head(file)));
}

/** Where the main classes that a build file names would lie. */
export function mainClassFiles(build: string): string[] {
  const named = captures(
    build,
    /\b(?:mainClass(?:Name)?|Main-Class|start-class)(?:\.set)?["'\]>\s:=(,]+(?:to\s+")?(\w+(?:\.\w+)+)/g,
  );
  return named.flatMap((name) => {
    const path = name.replaceAll('.', '/');
    const kotlin = `${path.replace(/Kt$/, '')}.kt`;
    return [`src/main/java/${path}.java`, `src/main/java/${kotlin}`, `src/main/kotlin/${kotlin}`];
  });
}

export function hasTests(folder: FolderView): boolean {
  return [folder, folderAt(folder, 'src')].some((one) => one?.folders.some(({ name }) => /^tests?$|Test$/.test(name)));
}

/** The language of most of its own sources. */
export function languageOf(folder: FolderView): string | undefined {
  const files = filesBelow(folderAt(folder, 'src/main') ?? folderAt(folder, 'src'));
  const count = (wanted: string): number => files.filter(({ language }) => language === wanted).length;
  return ['Java', 'Kotlin', 'Scala', 'Groovy'].reduce((best, next) => (count(next) > count(best) ? next : best));
}

/** Clients use the same libraries as services do, so a service must also be packed as an image. */
export function programKind(folder: FolderView, runtime: readonly string[]): ComponentKind | undefined {
  if (runtime.some((name) => DESKTOP.test(name))) return 'app';
  const isServing = runtime.some((name) => SERVING.test(name)) && !runtime.includes('picocli');
  return isServing && hasFile(folder, /^(Docker|Container)file/) ? 'server' : undefined;
}

/** Builds that a plugin's tests run, and those that an archetype hands out. */
export function isFixture({ path }: FolderView): boolean {
  return /(^|\/)src\/(it|sbt-test|\w+\/resources)\//.test(path);
}
