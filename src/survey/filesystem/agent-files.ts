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
  ['policy', /\/(AI|LLM|GENAI)[-_](\w+[-_])?(POLICY|GUIDELINES|USAGE)(\.(md|rst|txt))?$/i],
  ['settings', /\/\.(claude|gemini)\/settings(\.local)?\.json$|\/\.codex\/config\.toml$|\/\.aider\.conf\.yml$/],
  ['mcp-server', /\/(\.|\.(cursor|vscode)\/)mcp\.json$/],
];

export const detectAgentFiles: DetectorFactory = ({ findings }) => ({
  extensions: words('md mdc toml'),
  stems: words('.cursorrules .windsurfrules .clinerules .aider .mcp mcp settings ai llm genai'),
  inspect(file) {
    if (file.zone === 'fixture' || file.zone === 'example') return;
    const path = pathOf(file);
    const kind = AGENT_FILES.find(([, pattern]) => pattern.test(`/${path}`))?.[0];
    if (kind) findings.agentFiles.push({ path, kind });
  },
});
