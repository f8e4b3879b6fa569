import { basename, join, resolve } from 'node:path';
import { claudeCode } from '../../agents/agents.ts';
import type { Supplier, WantedSkill } from '../../inventory/dispatch/table.ts';
import { present, unique } from '../../text/lists.ts';
import { at, entriesAt, textAt } from '../../text/loose-data.ts';
import type { CatalogEntry } from '../catalog/artifact.ts';
import { marketplaceRegister } from '../catalog/claude-code/installed-plugins.ts';
import { readMarketplace } from '../catalog/claude-code/marketplace.ts';
import type { ScoutFinding } from './finding.ts';
import { hasName } from './sources/known-tool.ts';
import type { ToolSources } from './sources/tool-sources.ts';
import { locate } from './verdicts.ts';

const DOES_NOT_LOAD = 'Its file is on this machine, but Claude Code loads a skill only from a folder.';

function fromSupplier(
  { system, finder }: ToolSources,
  id: string,
  { plugin, marketplace, repository }: Supplier,
): ScoutFinding {
  const known = marketplaceRegister(finder, claudeCode.layout.userPaths(system).plugins);
  const add = at(known, marketplace) === undefined && claudeCode.commands.addMarketplace(repository);
  return {
    verdict: 'MISSING',
    id,
    why: `It is in the plugin ${plugin}. Installing that does not make it load, but gives the briefs a file to point to.`,
    scope: 'user',
    candidates: [],
    install: present([add, claudeCode.commands.installPlugin(`${plugin}@${marketplace}`)]),
  };
}

/** A skill that is a file of its own, not a folder, which Claude Code does not load. */
function flatFileOf({ finder }: ToolSources, entries: CatalogEntry[], name: string): string | undefined {
  return entries.find(
    ({ kind, inner: { file, callNames } }) =>
      kind === 'skill' &&
      callNames.includes(name) &&
      basename(file).toLowerCase() !== 'skill.md' &&
      !finder.hides(file),
  )?.inner.file;
}

/** What the marketplaces on this machine hold of one plugin. The others are not read, which would take long. */
function inMarketplaces({ system, finder }: ToolSources, plugin: string): CatalogEntry[] {
  const { plugins } = claudeCode.layout.userPaths(system);
  return entriesAt(marketplaceRegister(finder, plugins)).flatMap(([name, known]) => {
    const path = textAt(known, 'installLocation') ?? textAt(known, 'source', 'path') ?? join('marketplaces', name);
    return readMarketplace(finder.guard, resolve(plugins, path), plugin)?.plugins[0]?.entries ?? [];
  });
}

/** These words go into an inventory that people commit. */
function withoutHome({ system }: ToolSources, finding: ScoutFinding): ScoutFinding {
  const home = join(system.home, '/');
  const short = (text: string): string => text.replaceAll(` '${home}`, " ~/'").replaceAll(` ${home}`, ' ~/');
  const { why, advice, install } = finding;
  return { ...finding, why: short(why), advice: advice && short(` ${advice}`).slice(1), install: install.map(short) };
}

export interface MissingSkills {
  /** The scout's verdict on each wanted skill that is not active here, by name. */
  missingSkills: Map<string, ScoutFinding>;
  /** For those of them that are on disk but do not load, the absolute path of the file. It is in no inventory. */
  skillFiles: Map<string, string>;
}

export function findMissingSkills(sources: ToolSources, wanted: WantedSkill[]): MissingSkills {
  const missing = wanted.filter(({ name }) => !sources.active.some((tool) => hasName(tool, name)));
  const suppliers = unique(missing.flatMap(({ supplier }) => supplier?.plugin ?? []));
  const listed = suppliers.flatMap((plugin) => inMarketplaces(sources, plugin));
  const found: MissingSkills = { missingSkills: new Map(), skillFiles: new Map() };
  for (const { name, supplier } of missing) {
    const installed = sources.installed.filter((tool) => hasName(tool, name));
    const entries = installed.length > 0 ? installed.flatMap(({ entry }) => entry ?? []) : listed;
    const file = flatFileOf(sources, entries, name);
    if (file) {
      const verdict = installed.length > 0 ? 'INSTALLED-elsewhere' : 'MISSING';
      found.missingSkills.set(name, { verdict, id: name, why: DOES_NOT_LOAD, candidates: [], install: [] });
      found.skillFiles.set(name, file);
      continue;
    }
    // A skill of that name in some catalog may be a stranger's, so a known supplier is taken first.
    const finding = supplier && installed.length === 0 ? fromSupplier(sources, name, supplier) : locate(sources, name);
    if (!finding.isBuiltIn) found.missingSkills.set(name, withoutHome(sources, finding));
  }
  return found;
}
