import { pathOf } from '../../file-index/tree.ts';
import { words } from '../../text/lists.ts';
import type { DetectorFactory } from './detector.ts';

type AgentFileKind = 'instructions' | 'policy' | 'skill' | 'agent' | 'command' | 'rule' | 'settings' | 'mcp-server';

/** Each pattern is matched against the end of a path, from a slash on. The first match wins. */
const AGENT_FILES: [AgentFileKind, RegExp][] = [
  ['skill', /\/(\.(claude|agents|codex|cursor|github)\/)?skills\/(.+\/)?SKILL\.md$|\/\.claude\/skills\/[^/]+\.md$/],
  ['agent', /\/\.(claude|github|cursor|opencode)\/agents\/.+\.md$/],
  ['command', /\/\.(claude|cursor|gemini|opencode)\/commands\/.+\.(md|toml)$|\/\.github\/prompts\/.+\.prompt\.md$/],
  ['rule', /\/\.((claude|cursor|windsurf|roo)\/rules|clinerules|github\/instructions)\/.+\.mdc?$/],
  ['rule', /\/\.(cursor|windsurf|cline)rules$/],
  ['instructions', /\/(AGENTS?|CLAUDE|GEMINI)(\.local|\.override)?\.md$|\/\.github\/copilot-instructions\.md$/],
  ['instructions', /^\/(agents|claude|gemini)\.md$|\/\.junie\/guidelines\.md$|\/\.goosehints$/i],
  ['rule', /\/\.(kiro\/steering|amazonq\/rules|continue\/rules)\/.+\.md$/],
  ['policy', /\/(AI|LLM|GENAI)[-_](\w+[-_])?(POLICY|GUIDELINES|USAGE)(\.(md|rst|txt))?$/i],
  ['settings', /\/\.(claude|gemini)\/settings(\.local)?\.json$|\/\.codex\/config\.toml$|\/\.aider\.conf\.yml$/],
  ['mcp-server', /\/(\.|\.(cursor|vscode)\/)mcp\.json$/],
];

const CONTRIBUTING_GUIDE = /^(\.github\/|docs?\/)?contributing(\.\w+)?$/i;
/** A heading about such tools, or a sentence about work that was made with them. */
const AI_POLICY =
  /^(#+|=+) .*\b(AI|LLMs?)\b.*\b(policy|usage|use|contributions?|tools?|assist\w+)\b|^(#+|=+) .*\b(use of|using) (generative )?(AI|LLMs?)\b|\b(AI|LLM)[- ](generated|assisted|written)\b|\b(written|generated) (by|with) (an? )?(generative )?(AI|LLMs?)\b/im;
const LARGEST_GUIDE = 2 ** 17;

export const detectAgentFiles: DetectorFactory = ({ reader, findings }) => ({
  extensions: words('md mdc toml'),
  stems: words(
    '.cursorrules .windsurfrules .clinerules .aider .mcp mcp settings ai llm genai .goosehints contributing',
  ),
  inspect(file) {
    if (file.zone === 'fixture' || file.zone === 'example') return;
    const path = pathOf(file);
    const kind = AGENT_FILES.find(([, pattern]) => pattern.test(`/${path}`))?.[0];
    if (kind) findings.agentFiles.push({ path, kind });
    else if (CONTRIBUTING_GUIDE.test(path) && AI_POLICY.test(reader.text(file, LARGEST_GUIDE)))
      findings.agentFiles.push({ path, kind: 'policy' });
  },
});
