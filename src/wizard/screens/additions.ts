// The questions behind "Is there anything else?". The gap review asks them too.

import { resolve } from 'node:path';
import {
  addedOrigin,
  parseAddition,
  parseCredentialName,
  parseUrlAddition,
  roleOf,
} from '../../decisions/additions.ts';
import type { Addition, AdditionRole } from '../../decisions/decisions.ts';
import { add, addNotes, removeAddition } from '../../decisions/edits.ts';
import { UserError } from '../../system/errors.ts';
import { attempt } from '../../system/files.ts';
import { isPlainlyRepository, type Origin, remoteOrigin } from '../../target/origin.ts';
import { forwardSlashes, inventoryPath } from '../../target/target.ts';
import { present } from '../../text/lists.ts';
import { expandHome } from '../../text/paths.ts';
import { looksLikeUrl } from '../../text/urls.ts';
import type { Wizard } from '../store.ts';
import { GO_BACK, type ShellState } from '../widgets/shell.ts';

const PROGRESS_MILLISECONDS = 100;

function folderCompletions({ plan, survey, assessment }: Wizard, typed: string): string[] {
  const { files, home } = plan.system;
  const start = typed.slice(0, forwardSlashes(typed).lastIndexOf('/') + 1);
  const folder = files.realPath(resolve(plan.cwd, expandHome(home, start)));
  if (
    typed === '' ||
    !folder ||
    assessment.offLimits.boundary.hides(inventoryPath(survey.target, `${forwardSlashes(folder)}/`))
  )
    return [];
  const begun = typed.slice(start.length);
  const entries = attempt(() => files.list(folder)) ?? [];
  const fitting = entries.filter(
    (entry) => entry.isDirectory() && entry.name.startsWith(begun) && (begun !== '' || !entry.name.startsWith('.')),
  );
  return fitting.map(({ name }) => `${start}${name}/`);
}

function fetchAndAdd({ session }: Wizard, shell: ShellState, origin: Origin): void {
  let shownAt = 0;
  const showProgress = (line: string): void => {
    if (line === '' || Date.now() - shownAt < PROGRESS_MILLISECONDS) return;
    shownAt = Date.now();
    shell.tell(line);
  };
  session.addOrigin(origin, showProgress).then(
    () => shell.tell(`Added ${origin.text}`),
    (error: unknown) => {
      if (!(error instanceof UserError)) throw error;
      shell.tell(undefined);
      shell.choose('It was not added', [GO_BACK], error.withFlags);
    },
  );
}

/** With a role, a URL is taken too. */
export function askForPath(wizard: Wizard, shell: ShellState, role?: AdditionRole): void {
  const { plan, survey, decide } = wizard;
  shell.ask({
    title: role ? 'Its path or URL' : 'Which folder, git URL, archive or package?',
    hint: `Relative to ${plan.cwd}. It is scanned at once.`,
    takesLines: true,
    complete: (typed) => folderCompletions(wizard, typed),
    onSubmit: (typed) => {
      // Here a web address can only mean a repository.
      const origin =
        addedOrigin(plan.system, plan.cwd, typed, role) ??
        (role || !looksLikeUrl(typed.trim()) ? undefined : remoteOrigin(typed));
      if (origin) return fetchAndAdd(wizard, shell, origin);
      const addition = parseAddition(plan.system, survey.target, plan.cwd, typed, role);
      decide((decisions) => add(decisions, addition));
      shell.tell(`Added ${addition.item}`);
    },
  });
}

const URL_ROLES: [AdditionRole, string][] = [
  ['instance', 'A deployed instance'],
  ['docs', 'Documentation'],
  ['contracts', 'An API contract'],
  ['community', 'A forum or an issue tracker'],
  ['sdk', 'An SDK or a plugin'],
];

const NEVER_THE_VALUE = "The variable's name only, such as API_TOKEN. Its value is never read.";

export function askForUrl(wizard: Wizard, shell: ShellState): void {
  const { decide } = wizard;
  const urls: Addition[] = [];
  const record = (change: Partial<Addition>): void =>
    decide((decisions) => add(decisions, ...urls.map((url) => ({ ...url, ...change }))));
  const askForItsCredential = (role: AdditionRole): void => {
    record({ role });
    shell.ask({
      title: 'Does it need a credential? Leave this empty if not',
      hint: NEVER_THE_VALUE,
      onSubmit: (typed) => typed.trim() !== '' && record({ role, credential: parseCredentialName(typed) }),
    });
  };
  shell.ask({
    title: 'Which URL?',
    hint: 'It is recorded for the agents. Only a look-up that you agree to visits it.',
    takesLines: true,
    onSubmit: (typed) => {
      const url = parseUrlAddition(typed);
      urls.push(url);
      // Recorded now, so that Esc at the next question loses nothing.
      record({});
      const likeliestFirst = URL_ROLES.toSorted(([a], [b]) => Number(b === roleOf(url)) - Number(a === roleOf(url)));
      const origin = urls.length === 1 && isPlainlyRepository(typed) ? remoteOrigin(typed) : undefined;
      const clone = origin && {
        label: 'A repository: clone it and scan it',
        run: () => {
          decide((decisions) => removeAddition(decisions, url));
          fetchAndAdd(wizard, shell, origin);
        },
      };
      shell.choose(urls.length > 1 ? `What are these ${urls.length} URLs?` : `What is ${url.item}?`, [
        ...present([clone]),
        ...likeliestFirst.map(([role, label]) => ({ label, run: () => askForItsCredential(role) })),
      ]);
    },
  });
}

export function askForNote({ decide }: Wizard, shell: ShellState): void {
  shell.ask({
    title: "What should the inventory's readers know?",
    hint: 'It is written to inventory.md and to every brief, so keep secrets out.',
    onSubmit: (typed) => decide((decisions) => addNotes(decisions, typed)),
  });
}

export function askForCredential({ decide }: Wizard, shell: ShellState): void {
  shell.ask({
    title: 'Which variable holds the credential?',
    hint: NEVER_THE_VALUE,
    takesLines: true,
    onSubmit: (typed) => {
      const item = parseCredentialName(typed);
      decide((decisions) => add(decisions, { kind: 'credential', item, reason: '' }));
    },
  });
}
