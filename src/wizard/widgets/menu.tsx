import { useInput } from 'ink';
import SelectInput from 'ink-select-input';
import { createContext, type ReactNode, useContext, useState } from 'react';
import { type Actions, commandFor } from '../keys.ts';
import { accent } from './line.ts';
import { clamp } from './list.tsx';
import { Lines } from './pane.tsx';
import type { Choice } from './shell.ts';

/** The keys that a menu handles itself, for the footer and the help. */
export function menuKeys(): Actions {
  return { accept: { label: 'select' }, up: {}, down: { label: 'move' }, first: {}, last: {} };
}

const Look = createContext({ width: 0, showsCursor: true });

function Item({ label, isSelected }: { label: string; isSelected?: boolean }): ReactNode {
  const { width, showsCursor } = useContext(Look);
  return <Lines width={width} lines={[[isSelected && showsCursor ? accent(`❯ ${label}`) : `  ${label}`]]} />;
}

const NoIndicator = (): ReactNode => null;

interface MenuProps {
  choices: Choice[];
  width: number;
  isFocused: boolean;
  /** Where the cursor begins. */
  initialIndex?: number;
  onHighlight?(index: number): void;
}

/** A short list of things to do. */
export function Menu({ choices, width, isFocused, initialIndex = 0, onHighlight }: MenuProps): ReactNode {
  const [highlighted, setHighlighted] = useState(initialIndex);
  // SelectInput has no keys for its ends, so a jump starts it afresh there.
  const [jumps, setJumps] = useState(0);
  const cursor = clamp(highlighted, 0, choices.length - 1);
  const highlight = (index: number): void => {
    setHighlighted(index);
    onHighlight?.(index);
  };
  const jumpTo = (index: number): void => {
    highlight(index);
    setJumps(jumps + 1);
  };
  useInput(
    (input, key) => {
      const command = commandFor(input, key);
      // Not through onSelect, which a digit also fires: a stray 1 would agree to the look-ups.
      if (command === 'accept') choices[cursor]?.run();
      else if (command === 'first' || command === 'pageUp') jumpTo(0);
      else if (command === 'last' || command === 'pageDown') jumpTo(choices.length - 1);
    },
    { isActive: isFocused },
  );
  return (
    <Look value={{ width, showsCursor: isFocused }}>
      <SelectInput
        key={`${jumps} ${choices.length}`}
        initialIndex={cursor}
        items={choices.map(({ label }, value) => ({ label, value, key: String(value) }))}
        isFocused={isFocused}
        indicatorComponent={NoIndicator}
        itemComponent={Item}
        onHighlight={({ value }) => highlight(value)}
      />
    </Look>
  );
}
