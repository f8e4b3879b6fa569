import type { Key } from 'ink';

interface Binding {
  /** As they are shown, and as `nameOf` spells them. */
  keys: string[];
  meaning: string;
}

/** The one table behind input handling, the footer, the help screen and the docs. */
export const KEYS = {
  accept: { keys: ['enter'], meaning: 'accept and continue' },
  back: { keys: ['esc'], meaning: 'close the innermost thing, else go back a step' },
  up: { keys: ['↑', 'k'], meaning: 'move up' },
  down: { keys: ['↓', 'j'], meaning: 'move down' },
  pageUp: { keys: ['pgup'], meaning: 'a page up' },
  pageDown: { keys: ['pgdn'], meaning: 'a page down' },
  first: { keys: ['g', 'home'], meaning: 'jump to the top' },
  last: { keys: ['G', 'end'], meaning: 'jump to the bottom' },
  toggle: { keys: ['space'], meaning: 'toggle the row' },
  open: { keys: ['→', 'l'], meaning: 'open the row' },
  close: { keys: ['←', 'h'], meaning: 'close the row' },
  nextPane: { keys: ['tab'], meaning: 'next pane; in a path field, complete it' },
  previousPane: { keys: ['shift-tab'], meaning: 'previous pane' },
  choosePane: { keys: ['1', '2', '3', '4'], meaning: 'choose a pane of the scan' },
  filter: { keys: ['/'], meaning: 'filter as you type' },
  edit: { keys: ['e'], meaning: 'edit a reason' },
  add: { keys: ['a'], meaning: 'mark a glob, URL, port or service off-limits' },
  acceptAll: { keys: ['A'], meaning: 'accept suggested exclusions; in a review, choose all or none' },
  dismiss: { keys: ['d'], meaning: 'dismiss a gap, or remove an addition or a note' },
  sort: { keys: ['t'], meaning: 'sort the tree by tokens, or by name again' },
  raise: { keys: ['+', '='], meaning: 'raise the priority' },
  lower: { keys: ['-'], meaning: 'lower the priority' },
  budgetOrBranch: { keys: ['b'], meaning: 'set the most tokens in a packet; in a review, apply as a branch' },
  retry: { keys: ['r'], meaning: 'try a packet again' },
  skip: { keys: ['s'], meaning: 'skip a running phase, or a packet' },
  undo: { keys: ['z'], meaning: 'undo' },
  help: { keys: ['?'], meaning: 'show the keys' },
  quit: { keys: ['q'], meaning: 'quit, offering to save any decisions; stop a run' },
  suspend: { keys: ['ctrl-z'], meaning: 'suspend, until the shell resumes it with fg' },
  interrupt: { keys: ['ctrl-c'], meaning: 'stop at once, writing nothing more' },
} satisfies Record<string, Binding>;

export type Command = keyof typeof KEYS;
export const COMMANDS = Object.keys(KEYS) as Command[];

export interface Action {
  /** Its word in the footer. Without one, it is listed only in the help. */
  label?: string;
  /** Left out when a menu handles the key itself. */
  run?(): void;
}

/** What works on a screen right now. */
export type Actions = Partial<Record<Command, Action | false | undefined>>;

const NAMED_KEYS: [keyof Key, string][] = [
  ['return', 'enter'],
  ['escape', 'esc'],
  ['upArrow', '↑'],
  ['downArrow', '↓'],
  ['leftArrow', '←'],
  ['rightArrow', '→'],
  ['pageUp', 'pgup'],
  ['pageDown', 'pgdn'],
  ['home', 'home'],
  ['end', 'end'],
];

function nameOf(input: string, key: Key): string | undefined {
  const named = NAMED_KEYS.find(([flag]) => key[flag])?.[1];
  if (named) return named;
  if (key.tab) return key.shift ? 'shift-tab' : 'tab';
  // Anything longer than a character was pasted.
  if (key.meta || !/^[ -~]$/.test(input)) return undefined;
  return key.ctrl ? `ctrl-${input}` : input === ' ' ? 'space' : input;
}

export function commandFor(input: string, key: Key): Command | undefined {
  const name = nameOf(input, key);
  return name === undefined ? undefined : COMMANDS.find((command) => KEYS[command].keys.includes(name));
}
