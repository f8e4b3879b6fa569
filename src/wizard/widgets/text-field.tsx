import { type Key, useInput } from 'ink';
import type { ReactNode } from 'react';
import { UserError } from '../../system/errors.ts';
import { nameOf } from '../../text/paths.ts';
import { accent, faint, type Line, tail, wrapped } from './line.ts';
import { clamp } from './list.tsx';
import { type Area, inside, Pane } from './pane.tsx';
import { type Dialog, useShellStore } from './shell.ts';

type Field = Extract<Dialog, { kind: 'question' }>;
type Edit = Pick<Field, 'text' | 'caret'>;

function commonStart([first = '', ...others]: string[]): string {
  const characters = [...first];
  while (!others.every((text) => text.startsWith(characters.join('')))) characters.pop();
  return characters.join('');
}

function edited({ text, caret, takesLines, complete }: Field, input: string, key: Key): Edit {
  const characters = [...text];
  const [before, after] = [characters.slice(0, caret).join(''), characters.slice(caret).join('')];
  const replacing = (start: string, end = after): Edit => ({ text: start + end, caret: [...start].length });
  const control = key.ctrl ? input : '';
  if (key.leftArrow || key.rightArrow)
    return { text, caret: clamp(caret + (key.leftArrow ? -1 : 1), 0, characters.length) };
  if (key.home || control === 'a') return { text, caret: 0 };
  if (key.end || control === 'e') return { text, caret: characters.length };
  // Ink reports Backspace as Delete.
  if (key.backspace || key.delete) return replacing([...before].slice(0, -1).join(''));
  if (control === 'd') return replacing(before, [...after].slice(1).join(''));
  if (control === 'u') return replacing('');
  if (control === 'k') return replacing(before, '');
  if (control === 'w') return replacing(before.replace(/[^\s/]*[\s/]*$/, ''));
  if (key.tab) {
    const endings = complete?.(text) ?? [];
    return endings.length > 0 ? replacing(commonStart(endings), '') : { text, caret };
  }
  if (key.ctrl || key.meta) return { text, caret };
  return replacing(before + (takesLines ? input : input.replace(/\n+$/, '').replace(/\s*\n\s*/g, ' ')));
}

/** The caret's line, or the last one with text before it. */
function lineAt({ text, caret }: Edit): string {
  const before = [...text].slice(0, caret).join('').trimEnd();
  return text.slice(before.lastIndexOf('\n') + 1).split('\n', 1)[0] ?? '';
}

export function fieldLines({ text, caret, hint, error, warning, complete }: Field, width: number): Line[] {
  const characters = [...text.replaceAll('\n', '↵')];
  const entry: Line = [
    // Measuring all of a long paste would slow every key.
    tail(characters.slice(Math.max(caret - 2 * width, 0), caret).join(''), width - 8),
    accent('▏'),
    characters.slice(caret, caret + 2 * width).join(''),
  ];
  const endings = error ? [] : (complete?.(text) ?? []).map((path) => `${nameOf(path)}/`);
  if (endings.length > 0) return [entry, [faint(endings.slice(0, 40).join('  '))]];
  if (warning && !error) return [entry, ...wrapped(`! ${warning}`, width, 'doubt', 2).slice(0, 3)];
  const below = error ? wrapped(`✗ ${error}`, width, 'bad', 2) : hint ? wrapped(hint, width, 'faint') : [];
  return [entry, ...below.slice(0, 3)];
}

export function TextField({ field, area }: { field: Field; area: Area }): ReactNode {
  const shell = useShellStore();
  function submit(): void {
    const answers = field.takesLines ? field.text.split('\n').filter((line) => line.trim() !== '') : [field.text];
    shell.getState().closeDialog();
    for (const [place, answer] of answers.entries()) {
      try {
        field.onSubmit(answer);
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        const text = answers.slice(place).join('\n');
        shell.setState({ dialog: { ...field, text, caret: [...answer].length, error: error.message } });
        break;
      }
    }
    field.afterLines?.();
  }
  useInput((input, key) => {
    if (key.return) return submit();
    if (key.escape) {
      shell.getState().closeDialog();
      return field.onCancel?.();
    }
    const edit = edited(field, input, key);
    const warning = field.doubtAbout?.(lineAt(edit));
    shell.setState({ dialog: { ...field, ...edit, error: undefined, warning } });
    if (edit.text !== field.text) field.onChange?.(edit.text);
  });
  return <Pane area={area} title={field.title} isFocused lines={fieldLines(field, inside(area).width)} />;
}
