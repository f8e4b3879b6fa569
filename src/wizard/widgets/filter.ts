import type { Actions } from '../keys.ts';
import { doubt, type Line } from './line.ts';
import type { ShellState } from './shell.ts';

/** `/` filters as the user types, Enter keeps the filter, and Esc clears it. */
export function filterKeys({ ask }: ShellState, filter: string, setFilter: (filter: string) => void): Actions {
  const clear = (): void => setFilter('');
  return {
    filter: {
      label: 'filter',
      run: () => {
        clear();
        ask({ title: 'Filter', onChange: setFilter, onCancel: clear, onSubmit: () => {} });
      },
    },
    ...(filter !== '' && { back: { label: 'clear', run: clear } }),
  };
}

export function filterStatus(filter: string): Line {
  return filter === '' ? [] : [doubt(`/${filter}`)];
}
