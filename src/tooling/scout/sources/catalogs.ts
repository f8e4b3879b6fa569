import { basename, dirname, join, resolve } from 'node:path';
import { isInside } from '../../../file-index/guard.ts';
import { ArgumentError, causeOf } from '../../../system/errors.ts';
import { attempt } from '../../../system/files.ts';
import type { System } from '../../../system/system.ts';
import { decodeOrRefuse } from '../../../text/decode.ts';
import { parseJson } from '../../../text/formats.ts';
import { present, unique } from '../../../text/lists.ts';
import { at, entriesAt, listAt, textAt, textsAt } from '../../../text/loose-data.ts';
import { webUrl } from '../../../text/urls.ts';
import { marketplaceRegister } from '../../catalog/claude-code/installed-plugins.ts';
import { type Marketplace, readMarketplace, readSkillFolder } from '../../catalog/claude-code/marketplace.ts';
import type { ClaudeSetup, InstalledPlugins } from './elsewhere.ts';
import { type KnownTool, knownToolsOf, type ToolLocation } from './known-tool.ts';

const LARGEST_LIST = 2 ** 26;
const ACCEPTED =
  'Give a marketplace (its folder or its marketplace.json), a folder of skills, the git URL of either, or a JSON list of {"id", "description"}.';

const keywordsOf = (item: unknown): string[] => ['tags', 'keywords'].flatMap((key) => textsAt(item, key));

/** Reads the marketplaces that Claude Code knows, and the catalogs that the user names. */
export class Catalogs {
  /** The folders in which each known marketplace may lie, by its name. */
  private readonly known = new Map<string, string[]>();

  constructor(
    private readonly system: System,
    private readonly machine: ClaudeSetup,
    private readonly plugins: InstalledPlugins,
  ) {
    const { finder, places } = machine;
    const copies = join(places.plugins, 'marketplaces');
    const register = marketplaceRegister(finder, places.plugins);
    const copied = (attempt(() => system.files.list(copies)) ?? []).map(({ name }) => name).sort();
    for (const name of unique([...entriesAt(register).map(([key]) => key), ...copied])) {
      const paths = present([textAt(register, name, 'installLocation'), textAt(register, name, 'source', 'path')]);
      this.known.set(name, [...paths.map((path) => resolve(places.plugins, path)), join(copies, name)]);
    }
  }

  onThisMachine(): KnownTool[] {
    return [...this.known.values()].flatMap((paths) => {
      const path = paths.find((candidate) => this.machine.finder.has(candidate));
      if (!path) return [];
      try {
        return this.read(path, true);
      } catch (error) {
        this.machine.finder.note(path, `${causeOf(error)}. Run /plugin marketplace update in Claude Code.`);
        return [];
      }
    });
  }

  /** `url` is where a clone came from. */
  named(path: string, url?: string): KnownTool[] {
    try {
      const tools = this.read(path, false);
      if (tools.length === 0) throw new Error('it holds no skill and no plugin');
      return tools.map((tool) =>
        url && tool.place.type === 'marketplace' ? { ...tool, place: { ...tool.place, addFrom: url } } : tool,
      );
    } catch (error) {
      throw new ArgumentError(`Cannot use the catalog ${url ?? path}: ${causeOf(error)}. ${ACCEPTED}`);
    }
  }

  private read(path: string, isKnown: boolean): KnownTool[] {
    const { system } = this;
    const { guard } = this.machine.finder;
    const stats = system.files.stat(path);
    if (!stats) throw new Error('it does not exist');
    if (this.machine.finder.hides(path)) throw new Error('it is off-limits');
    const folder = stats.isDirectory()
      ? path.replace(/[\\/]\.claude-plugin$/, '')
      : /^(.+)[\\/]\.claude-plugin[\\/]marketplace\.json$/.exec(path)?.[1];
    if (!folder) return this.fromJson(path, isKnown);
    const marketplace = readMarketplace(guard, folder);
    if (marketplace) return this.fromMarketplace(marketplace, isKnown);
    const manifest = join(folder, '.claude-plugin', 'marketplace.json');
    if (system.files.stat(manifest)) return this.fromJson(manifest, isKnown);
    return isKnown ? [] : knownToolsOf(readSkillFolder(guard, folder), () => ({ type: 'catalog' }));
  }

  private fromMarketplace({ name: marketplace, folder, plugins }: Marketplace, isKnown: boolean): KnownTool[] {
    const addFrom = isKnown || this.known.has(marketplace) ? undefined : folder;
    return plugins.flatMap(({ name, description, keywords, entries }): KnownTool[] => {
      const installed = this.plugins.get(`${name}@${marketplace}`)?.place;
      const isOutdated = installed?.type === 'active';
      const place: ToolLocation = { type: 'marketplace', plugin: { name, marketplace }, addFrom, isOutdated };
      const usable = entries.filter(({ enabled, inner }) => enabled && !this.machine.finder.hides(inner.file));
      const parts = knownToolsOf(usable, () => place);
      if (parts.length > 0) return parts;
      return [{ id: name, kind: 'plugin', description, keywords, plugin: name, place: installed ?? place }];
    });
  }

  private fromJson(path: string, isKnown: boolean): KnownTool[] {
    const content = parseJson(decodeOrRefuse(this.machine.finder.guard.whole(path, LARGEST_LIST) ?? Buffer.alloc(0)));
    if (Array.isArray(at(content, 'plugins'))) {
      const plugins = listAt(content, 'plugins').flatMap((item) => {
        const name = textAt(item, 'name');
        const description = textAt(item, 'description') ?? '';
        return name ? { name, description, keywords: keywordsOf(item), entries: [] } : [];
      });
      const name = textAt(content, 'name') ?? basename(dirname(path));
      return this.fromMarketplace({ name, folder: path, plugins }, isKnown);
    }
    const items = Array.isArray(content) ? content : at(content, 'skills');
    return Array.isArray(items) ? items.flatMap((item) => this.fromListItem(path, item)) : [];
  }

  private fromListItem(catalog: string, item: unknown): KnownTool[] {
    const id = textAt(item, 'id') ?? textAt(item, 'name');
    if (!id) return [];
    const { files } = this.system;
    const base = dirname(catalog);
    const addresses = present(['source', 'path', 'url'].map((key) => textAt(item, key)));
    const folder = [...addresses, join('skills', id), id]
      .map((path) => resolve(base, path.replace(/[\\/]SKILL\.md$/, '')))
      .find((path) => {
        const file = files.stat(join(path, 'SKILL.md')) && files.realPath(join(path, 'SKILL.md'));
        return file && isInside(file, files.realPath(base) ?? base) && !this.machine.finder.hides(file);
      });
    const entry = folder
      ? readSkillFolder(this.machine.finder.guard, folder).find(({ inner }) => dirname(inner.file) === folder)
      : undefined;
    const place: ToolLocation = { type: 'catalog', link: addresses.map(webUrl).find(Boolean) };
    const description = textAt(item, 'description') ?? entry?.description ?? '';
    return [{ id, kind: 'skill', description, keywords: keywordsOf(item), place, entry }];
  }
}
