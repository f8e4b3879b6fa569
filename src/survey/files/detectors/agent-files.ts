import type { ArtifactKind } from '../../../agents/catalog/artifact.ts';
import { OTHER_AGENTS_PLACES } from '../../../agents/catalog/other-agents.ts';
import { type Folder, type IndexedFile, pathOf } from '../../../file-index/tree.ts';
import { words } from '../../../text/lists.ts';
import type { DetectorFactory } from '../detector.ts';

type AgentFileKind = ArtifactKind | 'policy';

function endOfPath(pattern: string): RegExp {
  const source = pattern
    .replace(/^\*\*\//, '')
    .replaceAll('.', '\\.')
    .replace(/\*\*\/|\*/g, (stars) => (stars === '*' ? '[^/]+' : '(.+/)?'));
  return new RegExp(`/${source}$`);
}

/** Each pattern is matched against the end of a path, from a slash on. The first match wins. */
const AGENT_FILES: [AgentFileKind, RegExp][] = [
  ['skill', /\/skills\/(.+\/)?SKILL\.md$|\/\.claude\/skills\/(?!README)[^/]+\.md$/],
  ['agent', /\/\.claude\/agents\/(.+\/)?(?!README\.md)[^/]+\.md$/],
  ['command', /\/\.claude\/commands\/(.+\/)?(?!README\.md)[^/]+\.md$/],
  ['rule', /\/\.claude\/rules\/.+\.md$/],
  ['settings', /\/\.claude\/settings(\.local)?\.json$/],
  ['mcp-server', /\/\.mcp\.json$/],
  ...OTHER_AGENTS_PLACES.filter(({ pattern }) => !pattern.startsWith('~/')).map(
    ({ kind, pattern }): [AgentFileKind, RegExp] => [kind, endOfPath(pattern)],
  ),
  ['instructions', /\/(AGENTS?|CLAUDE|GEMINI)(\.local|\.override)?\.md$/],
  ['instructions', /^\/(agents|claude|gemini)\.md$/i],
  ['policy', /\/(AI|LLM|GENAI)[-_](\w+[-_])?(POLICY|GUIDELINES|USAGE)(\.(md|rst|txt))?$/i],
];
/** Every path that the table matches passes this, which spares most files the table. */
const MAY_BE_AGENT_FILE = /\/\.|\/(skill|agent|claude|gemini|opencode|ai[-_]|llm|genai)[^/]*$/i;

/** From the folder that holds `.claude-plugin/`. */
const PLUGIN_FILES: [AgentFileKind, RegExp][] = [
  ['command', /^commands\/(?!shared\/)(.+\/)?(?!README\.md)[^/]+\.md$/],
  ['agent', /^agents\/(.+\/)?(?!README\.md)[^/]+\.md$/],
  ['hook', /^hooks\/.+\.json$/],
];

function kindInPlugin(file: IndexedFile, path: string): AgentFileKind | undefined {
  if (!/(^|\/)(commands|agents|hooks)\//.test(file.folder.path)) return undefined;
  let root: Folder | undefined = file.folder.parent;
  while (root && !root.folders.some(({ name }) => name === '.claude-plugin')) root = root.parent;
  const within = root && path.slice(root.path.length);
  return within ? PLUGIN_FILES.find(([, pattern]) => pattern.test(within))?.[0] : undefined;
}

function kindByPath(path: string): AgentFileKind | undefined {
  return MAY_BE_AGENT_FILE.test(path) ? AGENT_FILES.find(([, pattern]) => pattern.test(path))?.[0] : undefined;
}

const CONTRIBUTING_GUIDE = /^(\.github\/|docs?\/)?contributing(\.\w+)?$/i;
/** A heading about such tools, or a sentence about work that was made with them. */
const AI_POLICY =
  /^(#+|=+) .*\b(AI|LLMs?)\b.*\b(policy|usage|use|contributions?|tools?|assist\w+)\b|^(#+|=+) .*\b(use of|using) (generative )?(AI|LLMs?)\b|\b(AI|LLM)[- ](generated|assisted|written)\b|\b(written|generated) (by|with) (an? )?(generative )?(AI|LLMs?)\b/im;
const LARGEST_GUIDE = 2 ** 17;

export const detectAgentFiles: DetectorFactory = ({ reader, findings }) => ({
  extensions: words('md mdc toml json jsonc'),
  stems: words('.cursorrules .windsurfrules .clinerules .aider ai llm genai .goosehints contributing'),
  inspect(file) {
    if (file.zone === 'fixture' || file.zone === 'example') return;
    const path = pathOf(file);
    const kind = kindByPath(`/${path}`) ?? kindInPlugin(file, path);
    if (kind) findings.agentFiles.push({ path, kind });
    else if (CONTRIBUTING_GUIDE.test(path) && AI_POLICY.test(reader.text(file, LARGEST_GUIDE)))
      findings.agentFiles.push({ path, kind: 'policy' });
  },
});
