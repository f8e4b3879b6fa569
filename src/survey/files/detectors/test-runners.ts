import { posix } from 'node:path';
import type { Reader } from '../../../file-index/reader.ts';
import { type Folder, type IndexedFile, pathOf } from '../../../file-index/tree.ts';
import { type Matcher, matcher } from '../../../knowledge/names.ts';
import type { TestClaim, TestFramework, TestLanguage } from '../../../knowledge/schema.ts';
import { upwardFrom } from '../../../knowledge/tree.ts';
import { cached } from '../../../text/cached.ts';
import { groupBy } from '../../../text/lists.ts';
import { type Manifest, packageFolderOf } from '../findings.ts';

const CONFIG_BYTES = 16_384;

interface Runners {
  /** The deepest first, with their folders from the target's root. */
  claims: (TestClaim & { framework: TestFramework })[];
  /** Those that the test script runs, then the configured ones, then those that are merely installed. */
  frameworks: TestFramework[];
}

/** What the manifests and configuration files at and above a folder say about its tests. */
export class TestRunners {
  private readonly manifests: Map<string, Manifest[]>;
  private readonly known = new Map<TestLanguage, Map<Folder, Runners>>();
  private readonly configNames = new Map<readonly string[], Matcher>();

  constructor(
    manifests: readonly Manifest[],
    private readonly reader: Reader,
  ) {
    this.manifests = groupBy(manifests, packageFolderOf);
  }

  rootOf(folder: Folder): Folder {
    return this.manifests.has(folder.path) || !folder.parent ? folder : this.rootOf(folder.parent);
  }

  /** Nearest first. A runner whose settings name the file's folder has it alone, unless a nearer one is at hand. */
  candidatesFor(file: IndexedFile, language: TestLanguage): TestFramework[] {
    const path = pathOf(file);
    const found: TestFramework[] = [];
    const byFolder = cached(this.known, language, () => new Map());
    for (const folder of upwardFrom(file.folder)) {
      const { claims, frameworks } = cached(byFolder, folder, () => this.runnersIn(folder, language));
      const claim = claims.find((one) => path.startsWith(one.folder) && file.name.includes(one.mark ?? ''));
      if (claim && found.length === 0) return [claim.framework];
      // Browser tests lie only where their settings say.
      const isElsewhere = (framework: TestFramework): boolean =>
        Boolean(framework.drivesBrowser) &&
        framework !== claim?.framework &&
        claims.some((one) => one.framework === framework);
      found.push(...frameworks.filter((framework) => !isElsewhere(framework) && (framework.paths?.test(path) ?? true)));
    }
    return found;
  }

  private configsOf({ config }: TestFramework, folder: Folder): IndexedFile[] {
    if (!config) return [];
    const names = cached(this.configNames, config, () => matcher(config));
    return folder.files.filter(({ name }) => names.test(name));
  }

  private runnersIn(folder: Folder, language: TestLanguage): Runners {
    const manifests = this.manifests.get(folder.path) ?? [];
    const dependencies = manifests.flatMap((manifest) => manifest.dependencies);
    const configured = language.frameworks.filter((framework) => this.configsOf(framework, folder).length > 0);
    const claims = configured.flatMap((framework) =>
      this.configsOf(framework, folder)
        .flatMap((file) => framework.claims?.(this.reader.text(file, CONFIG_BYTES)) ?? [])
        .map((claim) => ({
          ...claim,
          folder: posix.join(folder.path, claim.folder, './').replace(/^\.\/$/, ''),
          framework,
        })),
    );
    return {
      claims: claims.sort((a, b) => b.folder.length - a.folder.length || Number(!a.mark) - Number(!b.mark)),
      frameworks: [
        ...language.frameworks.filter(({ command }) =>
          manifests.some(({ testScript = '' }) => command?.test(testScript)),
        ),
        ...configured,
        ...language.frameworks.filter(({ dependency }) => dependencies.some((name) => dependency?.test(name))),
      ],
    };
  }
}
