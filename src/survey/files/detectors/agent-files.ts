import type { ArtifactPattern } from '../../../agents/adapter.ts';
import { claudeCode, PLACES_IN_PROJECT } from '../../../agents/agents.ts';
import { type ArtifactKind, isCallable } from '../../../agents/artifact-kinds.ts';
import { extensionOf, type IndexedFile, pathOf } from '../../../file-index/tree.ts';
import { upwardFrom } from '../../../knowledge/tree.ts';
import { groupBy, present, unique, words } from '../../../text/lists.ts';
import { nameOf } from '../../../text/paths.ts';
import { wildcardSources } from '../../../text/wildcard.ts';
import type { DetectorFactory } from '../detector.ts';

const { inPlugin, inProject } = claudeCode.layout;

type AgentFileKind = ArtifactKind | 'policy';

interface Rule {
  kind: AgentFileKind;
  /** Matched against the end of a path, from a slash on. */
  path: RegExp;
  except?: RegExp;
}

const sourceOf = (pattern: string): string => wildcardSources(pattern.replace(/^\*\*\//, '')).path;
const ruleOf = ([kind, pattern, except]: ArtifactPattern): Rule => ({
  kind,
  path: new RegExp(`/${sourceOf(pattern)}$`),
  except,
});

const OTHERS_PLACES = PLACES_IN_PROJECT.map(({ kind, pattern }): ArtifactPattern => [kind, pattern]);
/** Among Claude Code's skills, agents and commands, this is a guide to them. */
const GUIDE = /\/README\.md$|\/skills\/README[^/]*$/;

/** The first match wins. */
const AGENT_FILES: Rule[] = [
  { kind: 'skill', path: /\/skills\/(.+\/)?SKILL\.md$/ },
  ...inProject.map(([kind, pattern, except]) => ruleOf([kind, pattern, isCallable({ kind }) ? GUIDE : except])),
  ruleOf(['mcp-server', '.mcp.json']),
  ...OTHERS_PLACES.map(ruleOf),
  { kind: 'instructions', path: /\/(AGENTS?|CLAUDE|GEMINI)(\.local|\.override)?\.md$/ },
  { kind: 'instructions', path: /^\/(agents|claude|gemini)\.md$/i },
  { kind: 'policy', path: /\/(AI|LLM|GENAI)[-_](\w+[-_])?(POLICY|GUIDELINES|USAGE)(\.(md|rst|txt))?$/i },
];
/** Two searches spare most files the table. As one that ignores case, they would take long to compile. */
const MAY_BE_AGENT_FILE = [...groupBy(AGENT_FILES, ({ path }) => path.flags)].map(
  ([flags, rules]) => new RegExp(rules.map(({ path }) => path.source).join('|'), flags),
);

const NAMES = [...inProject, ...inPlugin, ...OTHERS_PLACES].map(([, pattern]) => nameOf(pattern));
const EXTENSIONS = unique(present(NAMES.map(extensionOf)));
const STEMS = NAMES.filter((name) => !extensionOf(name)).map((name) =>
  name.toLowerCase().replace(/(?<=.)[^a-z].*/, ''),
);

/** From the folder that holds `.claude-plugin/`. */
const PLUGIN_FILES = inPlugin
  .filter(([kind]) => kind === 'command' || kind === 'agent' || kind === 'hook')
  .map(([kind, pattern, except]): Rule => ({ kind, path: new RegExp(`^${sourceOf(pattern)}$`), except }));

function kindBy(rules: Rule[], path: string): AgentFileKind | undefined {
  return rules.find((rule) => rule.path.test(path) && !rule.except?.test(path))?.kind;
}

function kindInPlugin(file: IndexedFile, path: string): AgentFileKind | undefined {
  if (!/(^|\/)(commands|agents|hooks)\//.test(file.folder.path)) return undefined;
  const root = upwardFrom(file.folder.parent).find(({ folders }) =>
    folders.some(({ name }) => name === '.claude-plugin'),
  );
  const within = root && path.slice(root.path.length);
  return within && !GUIDE.test(within) ? kindBy(PLUGIN_FILES, within) : undefined;
}

function kindByPath(path: string): AgentFileKind | undefined {
  return MAY_BE_AGENT_FILE.some((search) => search.test(path)) ? kindBy(AGENT_FILES, path) : undefined;
}

const CONTRIBUTING_GUIDE = /^(\.github\/|docs?\/)?contributing(\.\w+)?$/i;
/** A heading about such tools, or a sentence about work that was made with them. */
const AI_POLICY =
  /^(#+|=+) .*\b(AI|LLMs?)\b.*\b(policy|usage|use|contributions?|tools?|assist\w+)\b|^(#+|=+) .*\b(use of|using) (generative )?(AI|LLMs?)\b|\b(AI|LLM)[- ](generated|assisted|written)\b|\b(written|generated) (by|with) (an? )?(generative )?(AI|LLMs?)\b/im;
const LARGEST_GUIDE = 2 ** 17;

export const detectAgentFiles: DetectorFactory = ({ root, reader, rootLinks, findings }) => ({
  extensions: EXTENSIONS,
  stems: unique([...STEMS, ...words('ai llm genai contributing')]),
  inspect(file) {
    if (file.zone === 'fixture' || file.zone === 'example') return;
    const path = pathOf(file);
    const kind = kindByPath(`/${path}`) ?? kindInPlugin(file, path);
    if (kind) findings.agentFiles.push({ path, kind });
    else if (CONTRIBUTING_GUIDE.test(path) && AI_POLICY.test(reader.text(file, LARGEST_GUIDE)))
      findings.agentFiles.push({ path, kind: 'policy' });
  },
  finish() {
    for (const name of rootLinks().keys()) {
      const kind = kindByPath(`/${name}`);
      if (kind) findings.agentFiles.push({ path: root.path + name, kind });
    }
  },
});
