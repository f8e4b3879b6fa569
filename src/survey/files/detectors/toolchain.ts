import { findNode, type IndexedFile, isFolder } from '../../../file-index/tree.ts';
import { matcher } from '../../../knowledge/names.ts';
import { hookToolsIn, programsRunIn, runtimesSetUpIn } from '../../../knowledge/pipelines/mentions.ts';
import { type KnownTool, toolsOf } from '../../../knowledge/tools.ts';
import { groupBy } from '../../../text/lists.ts';
import type { DetectorFactory } from '../detector.ts';
import { builtByRoot, type Manifest, packageFolderOf } from '../findings.ts';

const PIPELINE_BYTES = 32_768;
const MOST_PIPELINES = 60;
const CHECKS = new Set(['lint', 'format', 'typecheck', 'security']);

/** The tools that manifests bring and pipelines run. Those with a file of their own are found with the settings. */
export const detectToolchain: DetectorFactory = ({ root, reader, knowledge, findings }) => ({
  finish() {
    const tools = toolsOf(knowledge);
    const byName = groupBy(tools, ({ name }) => name);
    const brought = tools.flatMap((tool) => (tool.dependencies ? { tool, names: matcher(tool.dependencies) } : []));

    function inManifest(manifest: Manifest): KnownTool[] {
      const fits = ({ ecosystem = manifest.ecosystem }: KnownTool): boolean => ecosystem === manifest.ecosystem;
      return [
        ...manifest.tools.flatMap((name) => byName.get(name)?.find(fits) ?? byName.get(name)?.[0] ?? []),
        ...brought.flatMap(({ tool, names }) =>
          fits(tool) && manifest.dependencies.some((name) => names.test(name)) ? tool : [],
        ),
      ];
    }

    const built = builtByRoot(findings);
    const isWorkedOn = (manifest: Manifest): boolean =>
      /^(shipped|upkeep)$/.test(manifest.zone) || (manifest.zone === 'example' && built.has(packageFolderOf(manifest)));
    for (const manifest of findings.manifests.filter(isWorkedOn)) {
      const [path, folder] = [manifest.path, packageFolderOf(manifest)];
      for (const { name, category, ecosystem, commands } of inManifest(manifest))
        findings.tools.push({ path, name, category, folder, ecosystem, commands });
    }

    function inPipeline(path: string, file: IndexedFile): void {
      const text = reader.text(file, PIPELINE_BYTES);
      for (const program of [...programsRunIn(text), ...hookToolsIn(text)]) {
        const { name, category, ecosystem } = byName.get(program)?.find((tool) => CHECKS.has(tool.category)) ?? {};
        if (!name || !category) continue;
        findings.tools.push({ path, name, category, folder: root.path, ecosystem, isFromPipeline: true });
      }
      findings.runtimes.push(
        ...runtimesSetUpIn(text).map((runtime) => ({ ...runtime, path, isFromPipeline: true as const })),
      );
    }

    const pipelines = findings.tools.filter(({ category, name }) => category === 'ci' || name === 'pre-commit');
    for (const { path } of pipelines.slice(0, MOST_PIPELINES)) {
      const node = findNode(root, path);
      if (node && !isFolder(node)) inPipeline(path, node);
    }
  },
});
