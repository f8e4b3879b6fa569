import { posix } from 'node:path';
import { NAMED_BY } from '../survey/product/product.ts';
import { compareText, unique } from '../text/lists.ts';
import { at, listAt, numberAt, pathAt, textAt, textsAt } from '../text/loose-data.ts';
import { isAbsolutePath, isWithin, parentOf } from '../text/paths.ts';
import { counted, rounded } from '../text/wording.ts';
import type { Inventory } from './inventory.ts';

interface Fact {
  subject: string;
  path?: string;
  /** What may change while the subject stays. */
  value?: string;
  /** What a summary counts it as. Only for the facts that matter most. */
  noun?: string;
}

export interface InventoryChange extends Pick<Fact, 'noun' | 'path'> {
  sign: '+' | '-' | '~';
  text: string;
}

const LISTS: Record<string, (row: unknown) => Fact[]> = {
  languages: (row) => [
    {
      noun: 'language',
      subject: `language ${textAt(row, 'name')}`,
      value: counted(numberAt(row, 'files') ?? 0, 'file'),
    },
    ...textsAt(row, 'locations').map((path) => ({ subject: `${textAt(row, 'name')} in`, path })),
  ],
  tests: (row) => [
    {
      noun: 'test suite',
      subject: `test suite ${textAt(row, 'framework')}`,
      value: counted(numberAt(row, 'files') ?? 0, 'file'),
    },
    ...textsAt(row, 'locations').map((path) => ({ subject: `${textAt(row, 'framework')} tests in`, path })),
  ],
  binaries: (row) => textsAt(row, 'paths').map((path) => ({ subject: `${textAt(row, 'type')} binary`, path })),
  docs: (row) => [{ subject: 'documentation', path: textAt(row, 'path') }],
  config: (row) => [{ subject: `${textAt(row, 'category')} file`, path: textAt(row, 'path') }],
  contracts: (row) => [
    { noun: 'contract', subject: 'contract', path: textAt(row, 'path'), value: textAt(row, 'type') },
  ],
  components: (row) => {
    const commands = ['build', 'test', 'run'].flatMap((job) => textAt(row, 'commands', job) ?? []);
    return [
      {
        noun: 'component',
        subject: 'component',
        path: textAt(row, 'path'),
        value: [textAt(row, 'language') ?? 'no code', ...commands].join(', '),
      },
    ];
  },
  sensitive: (row) => [{ noun: 'likely secret', subject: 'likely secret', path: textAt(row) }],
  agentFiles: (row) => [{ subject: 'agent file', path: textAt(row, 'path') }],
  derived: (row) => [{ subject: `derived source (${textAt(row, 'kind')})`, path: textAt(row, 'path') }],
  setAside: (row) =>
    isLocalOnly(row) ? [] : [{ subject: `${textAt(row, 'reason')} code`, path: textAt(row, 'path') }],
};

/** What one checkout has and another lacks. */
function isLocalOnly(setAside: unknown): boolean {
  const isCache = /(^|\/)(\.[^/]+|__pycache__|[^/]+\.egg-info)\/$/.test(textAt(setAside, 'path') ?? '');
  return isCache || ['ignored', 'dependencies', 'worktree'].includes(textAt(setAside, 'reason') ?? '');
}

/** A name that comes from the folder or the remote says nothing about the files. */
export function isNamedByClone(namedBy: string): boolean {
  return namedBy === NAMED_BY.folder || namedBy === NAMED_BY.remote;
}

function targetOf(inventory: unknown): string {
  return (pathAt(inventory, 'target', 'path') ?? '').replaceAll('\\', '/');
}

/** An inventory that names its target by a relative path is taken to be of the one that is `here`. */
function factsOf(inventory: unknown, here: string, isHidden: (path: string) => boolean): Map<string, Fact> {
  const target = isAbsolutePath(targetOf(inventory)) ? targetOf(inventory) : here;
  const portable = (text: string): string => (isAbsolutePath(text) ? posix.relative(`/${target}`, `/${text}`) : text);
  const facts = Object.entries(LISTS).flatMap(([field, read]) => listAt(inventory, field).flatMap(read));
  const namedBy = textAt(inventory, 'target', 'namedBy') ?? '';
  if (!isNamedByClone(namedBy) && !isHidden(namedBy))
    facts.push({ subject: 'product name', value: textAt(inventory, 'target', 'name') });
  // A glob's leading slash is the target's root, unless it leads to the target's neighbours or to an added folder.
  const tops = [target, ...listAt(inventory, 'additions').map((row) => textAt(row, 'item') ?? '')].flatMap(
    (path) => /^(\w:)?(\/[^/]+){2}\//.exec(path)?.[0] ?? [],
  );
  // Off-limits paths are hidden on both sides, so a new exclusion would otherwise pass unnoticed.
  for (const row of listAt(inventory, 'exclusions')) {
    const item = textAt(row, 'item') ?? '';
    const isPath = textAt(row, 'kind') === 'path';
    const folder = parentOf(isPath ? item : item.replace(/^\/|\/\*\*$/g, ''));
    const isOnDisk = isPath || tops.some((top) => item.startsWith(top));
    if (!isHidden(folder)) facts.push({ subject: `exclusion ${isOnDisk ? portable(item) : item}` });
  }
  const visible = facts.filter(({ path }) => path === undefined || !isHidden(path));
  return new Map(
    visible.map((fact) => [fact.path === undefined ? fact.subject : `${fact.subject} ${portable(fact.path)}`, fact]),
  );
}

/**
 * What the files hold now that they did not before, and the reverse. `earlier` may come from any release.
 * Paths that `isOffLimits` picks are not named, on either side.
 */
export function changesBetween(
  earlier: unknown,
  current: unknown,
  isOffLimits: (path: string) => boolean,
): InventoryChange[] {
  const local = [earlier, current].flatMap((side) => [
    ...listAt(side, 'setAside').flatMap((row) => (isLocalOnly(row) && textAt(row, 'path')) || []),
    // What one side could not see has neither come nor gone.
    ...listAt(side, 'unknown').flatMap((row) => (at(row, 'isNotCheckedOut') === true && textAt(row, 'subject')) || []),
  ]);
  const [localFiles, localFolders] = [new Set(local), unique(local.filter((path) => path.endsWith('/')))];
  const isHidden = (path: string): boolean =>
    isOffLimits(path) || localFiles.has(path) || localFolders.some((folder) => isWithin(path, folder));
  const [before, after] = [
    factsOf(earlier, targetOf(current), isHidden),
    factsOf(current, targetOf(current), isHidden),
  ];
  const detail = (value: string | undefined): string => (value ? ` (${value})` : '');
  return unique([...before.keys(), ...after.keys()])
    .sort(compareText)
    .flatMap((key): InventoryChange | [] => {
      const [was, is] = [before.get(key), after.get(key)];
      if (was && is) return was.value === is.value ? [] : { sign: '~', text: `~ ${key}: ${was.value} → ${is.value}` };
      const [sign, { noun, path, value } = {}] = [is ? '+' : '-', is ?? was] as const;
      return { sign, noun, path, text: `${sign} ${key}${detail(value)}` };
    });
}

/** Sizes are estimates, so they are no change for a check. A reader still wants to know. */
export function resizedRows(earlier: unknown, { dispatch }: Pick<Inventory, 'dispatch'>): string[] {
  const sizes = new Map(listAt(earlier, 'dispatch').map((row) => [textAt(row, 'id'), numberAt(row, 'tokens')]));
  return dispatch.flatMap(({ id, label, tokens }) => {
    const [was, is] = [rounded(sizes.get(id) ?? tokens), rounded(tokens)];
    return was === is ? [] : `~ ${label}: about ${was} → ${is} tokens`;
  });
}
