// Which of the tools and runtimes that were found are the product's own.
import { liesAtEdge } from '../knowledge/edge.ts';
import { builtByRoot, type Findings, type ToolSign } from '../survey/files/findings.ts';
import { isAbsolutePath } from '../text/paths.ts';

/** The languages that run on each runtime that a pipeline can set up. */
const LANGUAGES: Record<string, RegExp> = {
  node: /^(javascript|typescript)$/i,
  deno: /^(javascript|typescript)$/i,
  bun: /^(javascript|typescript)$/i,
  java: /^(jvm|java|kotlin|scala|groovy|clojure)$/i,
  dotnet: /^(dotnet|[cf]#)$/i,
  erlang: /^(erlang|elixir|gleam)$/i,
};

const isOutside = (path: string): boolean => !isAbsolutePath(path) && liesAtEdge(path);
/** Only at the root does the forge read its folder. */
const isForgeFile = (path: string): boolean => /^\.(github|gitlab|circleci|buildkite)\//.test(path);

/** The forge's folder holds the checks of the whole product, but a package in it only serves a workflow. */
function isOwnTool({ path, category }: ToolSign): boolean {
  return !isOutside(path) || (isForgeFile(path) && category !== 'package-manager' && category !== 'task-runner');
}

export function withoutEdge(findings: Findings, primaryLanguage: string | undefined): Findings {
  const packages = findings.manifests.filter(({ zone, path }) => zone === 'shipped' && !isOutside(path));
  const spoken = [...new Set(packages.map(({ ecosystem }) => ecosystem)), primaryLanguage ?? ''];
  // A workflow also sets up what only its own scripts need.
  const runsProduct = (runtime: string): boolean =>
    spoken.some((name) => LANGUAGES[runtime]?.test(name) ?? name.toLowerCase() === runtime);
  const built = builtByRoot(findings);
  return {
    ...findings,
    tools: findings.tools.filter((tool) => isOwnTool(tool) || built.has(tool.folder)),
    runtimes: findings.runtimes.filter(({ name, path, isFromPipeline }) =>
      isFromPipeline ? (isForgeFile(path) || !isOutside(path)) && runsProduct(name) : !isOutside(path),
    ),
  };
}
