import { BUILT_IN, rowsOf } from '../../../knowledge/knowledge.ts';
import type { Purpose, ShellWords } from '../../../knowledge/schema.ts';
import { words } from '../../../text/lists.ts';

export type { Purpose };

const set = (text: string): Set<string> => new Set(words(text));
const list = (text: string): string[] => text.split(',').map((item) => item.trim());

/** Looking around, moving files about, and the shell's own words. Nobody would automate these alone. */
export const PLAIN = set(`cd pushd popd pwd ls ll tree cat bat head tail less more grep egrep fgrep rg ag ack find fd
  echo printf sed awk gawk cut sort uniq wc tr tee jq yq diff cmp comm paste column nl tac rev fold seq bc expr xxd od
  hexdump strings base64 md5 md5sum shasum sha256sum stat file du df which whereis type whoami id hostname uname date
  printenv basename dirname realpath readlink ps top pgrep lsof ss netstat man mkdir rmdir rm cp mv ln touch chmod chown
  mktemp tar zip unzip gzip gunzip zcat kill pkill killall sleep wait true false test read set unset export source eval
  exit return break continue shift local declare trap alias history jobs clear open ulimit umask disown`);

/** What belongs to no ecosystem: the system's own programs, git and the forges. */
const GENERAL: ShellWords = {
  commands: {
    deploy: 'gh release create',
    inspect: 'journalctl',
    review: 'gh pr view, gh pr diff, gh pr checkout, gh pr comment, gh pr review, gh issue view, gh api, glab mr view',
    ci: 'gh run view, gh run list, gh run watch, gh run rerun, gh pr checks, gh workflow run',
    stage: 'git add',
    commit: 'git commit, git push, gh pr create, gh pr merge, glab mr create',
    sync: 'git pull, git merge, git rebase, git cherry-pick',
    request: 'curl, wget, ssh, scp, rsync',
    other: 'gh issue create, git worktree add',
  },
  wrappers: {
    sudo: '-u -g',
    env: '-u -C',
    timeout: '-s -k --signal --kill-after',
    gtimeout: '-s -k',
    time: '-f -o',
    nice: '-n',
    nohup: '',
    stdbuf: '-i -o -e',
    command: '',
    builtin: '',
    noglob: '',
    exec: '',
    xargs: '-I -n -P -L -d',
    watch: '-n',
  },
  listedOnly: 'git gh glab',
};
const ALL = [GENERAL, ...rowsOf(BUILT_IN, 'shell')];

const gathered = (field: 'interpreters' | 'taskRunners' | 'listedOnly'): Set<string> =>
  new Set(ALL.flatMap((row) => (row[field] ? words(row[field]) : [])));
const entries = (field: 'commands' | 'wrappers' | 'tellingFlags' | 'aliases'): [string, string][] =>
  ALL.flatMap((row) => Object.entries(row[field] ?? {}));

export const WRAPPERS = new Map(entries('wrappers').map(([name, options]) => [name, set(options)]));
export const INTERPRETERS = gathered('interpreters');
export const TASK_RUNNERS = gathered('taskRunners');
export const LISTED_ONLY = gathered('listedOnly');
export const TELLING_FLAGS = new Map(entries('tellingFlags').map(([pattern, flags]) => [pattern, words(flags)]));
export const ALIASES = new Map(entries('aliases'));
export const PATTERN_PURPOSES = new Map(
  entries('commands').flatMap(([purpose, text]) => list(text).map((pattern) => [pattern, purpose as Purpose])),
);

export const SHELLS = set('sh bash zsh dash');

/** Options that take a value and may stand before a subcommand. */
export const VALUE_OPTIONS =
  set(`-C -c -f -p -n -R -F -H -w --file --prefix --filter --workspace --cwd --dir --directory
  --git-dir --work-tree --repo --context --namespace --kubeconfig --profile --project --project-name --env-file --region
  --host --manifest-path`);

/** The words of which a script's name may be shown. Any other could be a secret, unless the project declares it. */
const SCRIPT_WORDS: Partial<Record<Purpose, string>> = {
  test: 'test tests spec e2e coverage cov verify',
  lint: 'lint check checks typecheck types type tsc vet clippy validate eslint',
  format: 'format fmt prettier fix',
  build: 'build compile bundle package assemble',
  generate: 'generate gen codegen proto mocks',
  install: 'install setup bootstrap deps',
  serve: 'dev start serve server preview watch up down storybook',
  database: 'migrate migration migrations db seed',
  deploy: 'deploy release publish',
  other: `all ci unit integration smoke docs clean bench benchmark run local prod staging web api app client backend
    frontend docker reset sync update audit`,
};
export const SCRIPT_PURPOSES = new Map(
  Object.entries(SCRIPT_WORDS).flatMap(([purpose, text]) => words(text).map((word) => [word, purpose as Purpose])),
);

/** A task runner's own subcommands that are no task. */
export const RUNNER_CHORES = set('ls list view info show why outdated config version help tasks trust use which root');
