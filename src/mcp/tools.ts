import type { McpServer } from '@modelcontextprotocol/server';
import * as z from 'zod';
import type { Caller } from '../command/caller.ts';
import { findingsForAgent, packetsForAgent, surveyForAgent } from '../hand-over/for-agents.ts';
import { packetCounts } from '../hand-over/packets/packet-list.ts';
import { digest, sectionOf } from '../inventory/markdown/digest.ts';
import type { SurveyOptions } from '../session/options.ts';
import { ArgumentError, causeOf, lackOfRoom, UserError } from '../system/errors.ts';
import { present } from '../text/lists.ts';
import { printable } from '../text/printable.ts';
import { redact } from '../text/secrets/redact.ts';
import { clipped, shortList } from '../text/wording.ts';
import { ARTIFACT_KINDS } from '../tooling/catalog/artifact.ts';
import { listTools } from '../tooling/catalog/command.ts';
import { toolsSummary } from '../tooling/catalog/report.ts';
import { toolingFor } from '../tooling/limits.ts';
import { runScout } from '../tooling/scout/command.ts';
import { findingReport, listingReport } from '../tooling/scout/report.ts';
import { SCOUTED_AGENTS } from '../tooling/scout/sources/agent-skills.ts';
import { withoutEmpties } from './arguments.ts';
import { pageOf } from './pages.ts';

const MOST_NOTICES = 5;
const items = (
  description: string,
): z.ZodOptional<z.ZodArray<z.ZodObject<{ item: z.ZodString; reason: z.ZodOptional<z.ZodString> }>>> =>
  z
    .array(z.object({ item: z.string(), reason: z.string().optional() }))
    .optional()
    .describe(description);
const page = z.int().min(1).optional().describe('Which page of a long answer');
const workspace = z.string().optional().describe("The folder for the inventory. By default, the project's own.");
const catalog = z.array(z.string()).optional().describe('More marketplaces or folders of skills');
const safeLines = (lines: string[]): string => lines.map(printable).join('\n');
/** Every answer passes through this. It keeps its lines and tabs. */
const safeText = (text: string): string =>
  redact(text)
    .replaceAll('\r\n', '\n')
    .replace(/[^\n\t]+/g, printable);

interface Tool<Input> {
  description: string;
  input: z.ZodType<Input & { page?: number }>;
  writes: boolean;
  run(caller: Caller, settings: SurveyOptions, input: Input): Promise<string>;
}

const tool = <Input>(definition: Tool<Input>): Tool<Input> => definition;

const survey = tool({
  description:
    'Use before working on an unfamiliar codebase. Finds its languages, components, commands, tests, contracts and docs, what is off-limits and what is missing, and writes workspace/inventory.md. Gives a digest, or one section whole. It needs no argument.',
  input: z.strictObject({
    target: z.string().optional().describe('A folder, file or archive. By default, the project.'),
    workspace,
    section: z.string().optional().describe('One of the sections that the digest names, such as components'),
    page,
    offLimits: items(
      'Paths, globs, URLs, port:N or service:NAME to close. They are saved, and only the user can lift them.',
    ),
    add: items('More folders to scan, or URLs for agents. They are saved.'),
    note: z.array(z.string()).optional().describe("Lines for the inventory's readers. They are saved."),
  }),
  writes: true,
  async run(caller, settings, { section, page: _, ...request }) {
    const { inventory, workspace: folder } = await surveyForAgent(caller, settings, request);
    const written = folder
      ? `The whole inventory is in ${printable(folder)}.`
      : 'Nothing was saved. To keep it, name a workspace.';
    const text = section === undefined ? `${digest(inventory)}\n${written}` : sectionOf(inventory, section);
    if (text !== undefined) return text;
    throw new ArgumentError(`There is no section "${section}". Choose from: ${Object.keys(inventory).join(', ')}.`);
  },
});

const packets = tool({
  description:
    'Gives the next pieces of work on the codebase that are waiting or stale, each with a brief that stands alone. A packet is done once its findings file is written.',
  input: z.strictObject({
    count: z.int().min(1).max(20).optional().describe('How many. 3 by default.'),
    id: z.string().optional().describe('This one packet, whatever its state'),
    workspace,
    page,
  }),
  writes: true,
  async run(caller, settings, { count = 3, id, workspace: folder }) {
    const { packets: all, briefOf } = await packetsForAgent(caller, settings, folder);
    const open = all.filter((packet) => (id === undefined ? packet.state !== 'done' : packet.id === id));
    const ids = (some: typeof all): string =>
      shortList(
        some.map((packet) => packet.id),
        20,
      );
    if (id !== undefined && open.length === 0)
      throw new ArgumentError(`There is no packet "${id}". There are: ${ids(all)}.`);
    const later = open.length > count && `After these: ${ids(open.slice(count))}.`;
    return present([
      `${packetCounts(all)}.`,
      later,
      ...open.slice(0, count).map((packet) => `(${packet.state})\n${briefOf(packet)}`),
    ]).join('\n\n');
  },
});

const findings = tool({
  description:
    "Use before reading the code yourself. Gives the index of what earlier agents found: by component, each finding's title, first lines and file, and whether it still holds.",
  input: z.strictObject({ workspace, page }),
  writes: true,
  async run(caller, settings, { workspace: folder }) {
    const index = await findingsForAgent(caller, settings, folder);
    if (!index) return 'There are no findings yet. The packets tool gives the work that makes them.';
    return `This is ${printable(index.path)}, and its links start from its folder.\n\n${index.text}`;
  },
});

const listing = tool({
  description:
    "Lists the project's skills, agents, commands, hooks and MCP servers, or the skills and agents that could be installed.",
  input: z.strictObject({
    kind: z.array(z.enum(ARTIFACT_KINDS)).optional().describe('Only these kinds'),
    installable: z.boolean().optional().describe('List only what the catalogs hold and is not installed'),
    catalog,
    page,
  }),
  writes: false,
  async run(caller, settings, { kind, installable, catalog: named }) {
    const options = toolingFor(caller, settings);
    const outcome = await runScout(caller, { ...options, catalog: named, list: true });
    const offered = (outcome.job === 'list' ? outcome.catalog : []).filter((it) => kind?.includes(it.kind) ?? true);
    const { artifacts } = installable ? { artifacts: [] } : await listTools(caller, { ...options, kind });
    const lines = artifacts.map(({ kind: what, name, scope, path, description, warnings, enabled }) =>
      present([
        `${what} ${name} (${scope}${enabled ? '' : ', off'}; ${path})`,
        clipped(description, 200),
        ...warnings,
      ]).join(': '),
    );
    const own = installable
      ? []
      : [artifacts.length > 0 ? toolsSummary(artifacts) : 'No agent tooling was found.', ...lines, ''];
    return safeLines([
      ...own.flat(),
      offered.length > 0 ? 'These could be installed:' : 'No catalog holds anything to install.',
      ...listingReport(offered),
    ]);
  },
});

const scout = tool({
  description:
    'Use when a task may have a skill or an agent that is not loaded. Gives a shortlist of ten. Choose by the situation, then call again with `pick` for the verdict and the install command. It installs nothing.',
  input: z.strictObject({
    task: z.string().describe('What is to be done, with the names of the tools and techniques that it involves'),
    pick: z.string().optional().describe('The id that you chose'),
    agent: z
      .string()
      .optional()
      .describe(`The agent that would use it: ${SCOUTED_AGENTS.join(', ')}. By default, claude.`),
    catalog,
  }),
  writes: false,
  async run(caller, settings, request) {
    const outcome = await runScout(caller, { ...toolingFor(caller, settings), ...request });
    if (outcome.job !== 'task') return '';
    const shortlist = request.pick === undefined ? outcome.shortlist() : [];
    if (shortlist.length === 0) return safeLines(findingReport(outcome.finding));
    return safeLines([
      'These share the most words with the task. Pick the one whose situation is the same. If none is, try other words, or say that none fits.',
      ...shortlist.map(
        ({ id, kind, where, description }) => `- ${id} (${kind}; ${where}): ${clipped(description, 600)}`,
      ),
    ]);
  },
});

export function addTools(server: McpServer, caller: Caller, settings: SurveyOptions): void {
  const add = <Input>(name: string, { description, input, writes, run }: Tool<Input>): void => {
    const openWorldHint = caller.staysOffline === undefined || (writes && settings.web === true);
    const annotations = { readOnlyHint: !writes, destructiveHint: false, idempotentHint: true, openWorldHint };
    server.registerTool(
      name,
      { description, inputSchema: z.preprocess(withoutEmpties, input), annotations },
      async (given, { mcpReq: { signal } }) => {
        const notices = new Set<string>();
        const notify = (...more: string[]): void => {
          for (const notice of more)
            if (notices.size < MOST_NOTICES) notices.add(`Note: ${printable(clipped(redact(notice), 400))}`);
        };
        try {
          const text = pageOf(safeText(await run({ ...caller, signal, notify }, settings, given)), given.page);
          return { content: [{ type: 'text', text: [text, ...notices].join('\n') }] };
        } catch (error) {
          const cause =
            error instanceof UserError
              ? error.message
              : (lackOfRoom(error) ?? `Something unexpected went wrong: ${causeOf(error)}.`);
          return { isError: true, content: [{ type: 'text', text: printable(clipped(redact(cause), 2000)) }] };
        }
      },
    );
  };
  add('survey', survey);
  add('packets', packets);
  add('findings', findings);
  add('catalog', listing);
  add('scout', scout);
}
