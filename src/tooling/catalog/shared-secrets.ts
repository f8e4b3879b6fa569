// Tokens that are written into settings which the whole team gets. Each is named by its place, and never shown.
import { basename, relative, sep } from 'node:path';
import { isClosedToGit } from '../../file-index/git-inputs.ts';
import { Guard } from '../../file-index/guard.ts';
import { findWorkTree } from '../../file-index/repository.ts';
import { runGit } from '../../system/git.ts';
import type { System } from '../../system/system.ts';
import { groupBy, present } from '../../text/lists.ts';
import { entriesAt, textAt } from '../../text/loose-data.ts';
import { findSecrets } from '../../text/secrets/find.ts';
import { redact } from '../../text/secrets/redact.ts';
import { isStandIn, looksRandom } from '../../text/secrets/values.ts';
import type { Catalog } from './artifact.ts';
import { isProjectsOwn } from './faults.ts';
import { ArtifactFinder } from './finder.ts';
import type { ToolingFinding } from './finding.ts';
import { lineAt } from './located.ts';

const SETTINGS_FILE = /\.(jsonc?|toml|ya?ml)$/;
const CREDENTIAL_NAME = /(token|secret|password|(api|access)[-_]?key|authorization|[-_]pat)$/i;
const PASSWORD_ON_THIS_MACHINE = /^@(localhost|127\.0\.0\.1|host\.docker\.internal)\b(?!\.)/;
const MEND = 'Revoke it, and have the new one read from an environment variable.';

interface Setting {
  keys: string[];
  value: string;
}

/** Every text in the data. An argument is named by the flag before it. */
function settingsIn(data: unknown, keys: string[] = []): Setting[] {
  if (typeof data === 'string') return [{ keys, value: data }];
  if (!Array.isArray(data)) return entriesAt(data).flatMap(([key, value]) => settingsIn(value, [...keys, key]));
  return data.flatMap((item, index) => {
    const flag =
      /^--[\w-]+(?==)/.exec(textAt(item) ?? '')?.[0] ?? /^--[\w-]+$/.exec(textAt(data, index - 1) ?? '')?.[0];
    return settingsIn(item, flag ? [...keys, flag] : keys);
  });
}

const randomRunIn = (text: string): string | undefined =>
  text.match(/[A-Za-z\d]{16,}/g)?.find((run) => looksRandom(run) && !isStandIn(run));

/** Where the name says that it is a credential, a long random run is one, whatever stands around it. */
function credentialIn({ keys, value }: Setting): string | undefined {
  const isReference = /[${]|^\w+:\/\/|^[.~]?\//.test(value);
  return CREDENTIAL_NAME.test(keys.at(-1) ?? '') && !isReference ? randomRunIn(value) : undefined;
}

function secretsIn(finder: ArtifactFinder, file: string, path: string): ToolingFinding[] {
  const { content } = finder.text(file);
  const settings = /\.ya?ml$/.test(file) ? [] : settingsIn(finder.json(file).content);
  const found = findSecrets(content)
    .filter(({ end }) => !PASSWORD_ON_THIS_MACHINE.test(content.slice(end, end + 32)))
    .map(({ start, end }) => content.slice(start, end));
  const named = present(settings.map(credentialIn)).filter((run) => !found.some((secret) => secret.includes(run)));
  const secrets = [...new Set([...found, ...named])];
  const shown = (key: string): string =>
    randomRunIn(key) || secrets.some((secret) => key.includes(secret)) ? '…' : redact(key);
  return secrets.flatMap((secret) => {
    const holders = settings.filter(({ value }) => value.includes(secret));
    let offset = -1;
    // A comment, or a file that does not parse, has no key to name.
    return (holders.length > 0 ? holders : [undefined]).map((holder): ToolingFinding => {
      offset = content.indexOf(secret, offset + 1);
      const place = holder ? holder.keys.map(shown).join('.') : 'This line';
      const message = `${place} holds a secret, which everyone who gets this file can read.`;
      return {
        kind: 'shared-secret',
        path,
        line: lineAt(content, Math.max(offset, 0)),
        message,
        mend: MEND,
        fails: true,
      };
    });
  });
}

async function isTracked(system: System, { project, isOffLimits }: Catalog, file: string): Promise<boolean> {
  const workTree = findWorkTree(system.files, project);
  if (!workTree || isClosedToGit(system, workTree, 'index', isOffLimits)) return false;
  const path = relative(workTree, file).replaceAll(sep, '/');
  const { stdout } = await runGit(system, workTree, ['--literal-pathspecs', 'ls-files', '--', path]);
  return stdout !== '';
}

/** A file that git ignores is one person's. So is one with `.local.` in its name, until it is committed. */
export async function sharedSecrets(system: System, catalog: Catalog): Promise<ToolingFinding[]> {
  const { project, entries, isOffLimits } = catalog;
  const finder = new ArtifactFinder(new Guard(system.files, project, isOffLimits));
  const declared = entries.filter(
    (entry) => isProjectsOwn(entry) && SETTINGS_FILE.test(entry.path) && entry.inner.mcpScope !== 'local',
  );
  const findings: ToolingFinding[] = [];
  for (const [file, [entry]] of groupBy(declared, ({ inner }) => inner.file)) {
    const path = entry?.path ?? '';
    const secrets = secretsIn(finder, file, path);
    if (secrets.length === 0) continue;
    const isShared =
      basename(file).includes('.local.') || path.startsWith('../')
        ? await isTracked(system, catalog, file)
        : !(await catalog.ignoredAmong([path])).ignored.has(path);
    if (isShared) findings.push(...secrets);
  }
  return findings;
}
