import { rename } from '../../decisions/edits.ts';
import type { Wizard } from '../store.ts';
import type { ShellState } from '../widgets/shell.ts';

export function askForName({ assessment: { product }, survey, decide }: Wizard, { ask }: ShellState): void {
  const again = survey.lookUp ? ' A new name is looked up again.' : '';
  ask({
    title: "The product's name",
    initial: product.name,
    hint: `Taken from ${product.namedBy}. Leave it empty for the detected name.${again}`,
    onSubmit: (name) => name.trim() !== product.name && decide((decisions) => rename(decisions, name)),
  });
}
