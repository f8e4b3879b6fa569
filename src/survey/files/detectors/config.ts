import { type Folder, type IndexedFile, isOwn, isOwnOrMadeForIt, pathOf } from '../../../file-index/tree.ts';
import { matcher, NameIndex, withNames } from '../../../knowledge/names.ts';
import type { ConfigCategory, Tool, ToolCategory } from '../../../knowledge/schema.ts';
import { type KnownTool, toolsOf } from '../../../knowledge/tools.ts';
import { HEAD_BYTES } from '../../../knowledge/tree.ts';
import { captures } from '../../../text/loose-data.ts';
import type { DetectorFactory } from '../detector.ts';
import type { ConfigFile } from '../findings.ts';

const LISTED_AS: Record<ToolCategory, ConfigCategory> = {
  lint: 'lint',
  format: 'lint',
  typecheck: 'lint',
  security: 'lint',
  'package-manager': 'manifest',
  'task-runner': 'build',
  build: 'build',
  ci: 'ci',
  env: 'env',
};

/** In a package's upkeep, such a file is the settings of whatever it is named after. */
const ANY_SETTINGS = { files: ['*.config.{,c,m}{js,ts}'], tool: /^([\w-]+)\.config\.[cm]?[jt]s$/ };

/** A pipeline may have any name, so its folder counts before its name, and its keys before another tool's name. */
function precedence({ inFolder, keys, category }: Tool): number {
  return inFolder ? 0 : keys ? 2 : category === 'ci' ? 1 : 3;
}

function hasKeys(text: string, keys: NonNullable<Tool['keys']>): boolean {
  const present = captures(text, /^([\w-]+):/gm);
  return keys.every((choices) => choices.some((key) => present.includes(key)));
}

export const detectConfig: DetectorFactory = ({ reader, knowledge, findings }) => {
  const tools = toolsOf(knowledge)
    .sort((a, b) => precedence(a) - precedence(b))
    .map((tool) => ({ ...withNames(tool), folders: tool.inFolder && matcher(tool.inFolder) }));
  const index = new NameIndex(tools);
  const found: ConfigFile[] = [];
  const recursiveFolders = new Map<Tool, Set<Folder>>(
    tools.filter(({ isRecursive }) => isRecursive).map((tool) => [tool, new Set()]),
  );

  function toolOf(file: IndexedFile): KnownTool | undefined {
    return index
      .candidates(file)
      .find(
        ({ names, folders, languages, keys }) =>
          (!folders || folders.test(file.folder.path)) &&
          names.test(file.name) &&
          (!languages || !file.language || languages.includes(file.language)) &&
          (!keys || hasKeys(reader.text(file, HEAD_BYTES), keys)),
      );
  }

  function kindOf(file: IndexedFile): Omit<ConfigFile, 'path'> | undefined {
    const tool = toolOf(file);
    if (tool) {
      const kind = { category: tool.listedAs ?? LISTED_AS[tool.category], purpose: tool.label ?? tool.name };
      if (isNested(file, tool)) return undefined;
      const { name, category, ecosystem, commands } = tool;
      // An example's or a test's settings say nothing of how the product is worked on.
      if (/^(shipped|upkeep)$/.test(file.folder.ownZone))
        findings.tools.push({
          path: pathOf(file),
          name,
          category,
          folder: file.folder.path.replace(/(?<=^|\/)\.(config|github)\/$/, ''),
          ecosystem,
          commands,
        });
      return kind;
    }
    const named = file.zone === 'upkeep' && ANY_SETTINGS.tool.exec(file.name)?.[1];
    return named ? { category: 'env', purpose: `Settings for ${named}` } : undefined;
  }

  function isNested({ folder }: IndexedFile, tool: Tool): boolean {
    const seen = recursiveFolders.get(tool)?.add(folder);
    // The root's file often only calls those of independent services, so it does not stand for them.
    for (let above = folder.parent; seen && above?.parent; above = above.parent) if (seen.has(above)) return true;
    return false;
  }

  return {
    files: [...tools, ANY_SETTINGS].flatMap(({ files }) => files),
    // `.env` is both ignored and named like a secret.
    everywhere: true,
    inspect(file) {
      const { zone, ownZone } = file.folder;
      if (!isOwn(zone) || ownZone === 'fixture' || !(isOwnOrMadeForIt(file) || file.isSecret)) return;
      const kind = kindOf(file);
      if (kind) found.push({ path: pathOf(file), ...kind });
    },
    inspectFolder({ name, parent, path, zone, files, folders }) {
      if (zone !== 'shipped' || !/^(config|configs|settings)$/.test(name) || files.length + folders.length === 0)
        return;
      const isAtPackageTop =
        !parent?.parent ||
        findings.manifests.some(
          (manifest) => manifest.path.startsWith(parent.path) && !manifest.path.includes('/', parent.path.length),
        );
      if (isAtPackageTop) found.push({ path, category: 'env', purpose: 'Settings folder' });
    },
    finish() {
      const manifests = new Set(findings.config.map(({ path }) => path));
      const listed = new Set(found.map(({ path }) => path));
      for (const { path } of findings.composeFiles)
        if (!listed.has(path)) found.push({ path, category: 'build', purpose: 'Compose services' });
      for (const entry of found) if (!manifests.has(entry.path)) findings.config.push(entry);
    },
  };
};
