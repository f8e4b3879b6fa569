import { createContext, useContext } from 'react';
import { createStore, type StoreApi, useStore } from 'zustand';
import type { Size } from '../terminal/screen.ts';
import type { Line } from './line.ts';

export interface Choice {
  label: string;
  run(): void;
}

export const GO_BACK: Choice = { label: 'Go back', run: () => {} };

export interface Question {
  title: string;
  hint?: string;
  initial?: string;
  /** Each pasted line is an answer of its own, where otherwise they would be joined. */
  takesLines?: boolean;
  /** The ways in which the text could go on. */
  complete?(text: string): string[];
  /** What is doubtful about the line that is being typed. It can be submitted all the same. */
  doubtAbout?(line: string): string | undefined;
  onChange?(text: string): void;
  onCancel?(): void;
  /** A UserError that it throws is shown, and the field stays open. */
  onSubmit(text: string): void;
  /** Follows the last line that was accepted, so that a paste can be one decision. */
  afterLines?(): void;
}

export interface TextPage {
  title: string;
  linesFor(width: number): Line[];
  /** What Enter does, where otherwise it closes the text. */
  next?: Choice;
}

export type Dialog =
  | ({ kind: 'question'; text: string; caret: number; error?: string; warning?: string } & Question)
  | { kind: 'choice'; title: string; note?: string; choices: Choice[] }
  | ({ kind: 'reading'; top: number } & TextPage);

/** What every full-screen app has: a window, at most one dialog, and a passing message. */
export interface ShellState {
  size: Size;
  dialog: Dialog | undefined;
  /** Shown above the footer until the next key. */
  message: string | undefined;
  /** A line below the header. */
  banner?: (width: number) => Line;
  ask(question: Question): void;
  choose(title: string, choices: Choice[], note?: string): void;
  read(reading: TextPage): void;
  tell(message: string | undefined): void;
  closeDialog(): void;
}

export type Shell = StoreApi<ShellState>;

export function createShell(size: Size): Shell {
  return createStore<ShellState>((set) => ({
    size,
    dialog: undefined,
    message: undefined,
    ask: ({ initial = '', ...question }) =>
      set({ dialog: { kind: 'question', ...question, text: initial, caret: [...initial].length } }),
    choose: (title, choices, note) => set({ dialog: { kind: 'choice', title, note, choices } }),
    read: (reading) => set({ dialog: { kind: 'reading', top: 0, ...reading } }),
    tell: (message) => set((state) => (state.message === message ? state : { message })),
    closeDialog: () => set({ dialog: undefined }),
  }));
}

export const ShellContext = createContext<Shell | undefined>(undefined);

export function useShellStore(): Shell {
  const shell = useContext(ShellContext);
  if (!shell) throw new Error('a screen was drawn outside a shell');
  return shell;
}

export function useShell(): ShellState {
  return useStore(useShellStore());
}
