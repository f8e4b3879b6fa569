import { useInput } from 'ink';
import SelectInput from 'ink-select-input';
import { createContext, type ReactNode, useContext, useState } from 'react';
import { type Actions, commandFor } from '../keys.ts';
import { accent } from './line.ts';
import { Lines } from './pane.tsx';
import type { Choice } from './shell.ts';

/** The keys that a menu handles itself, for the footer and the help. */
export function menuKeys(label = 'select'): Actions {
  return { accept: { label }, up: {}, down: { label: 'move' }, first: {}, last: {} };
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
  onHighlight?(index: number): void;
}

/** A short list of things to do. */
export function Menu({ choices, width, isFocused, onHighlight }: MenuProps): ReactNode {
  // SelectInput has no keys for its ends, so a jump starts it afresh there.
  const [jump, setJump] = useState({ count: 0, index: 0 });
  useInput(
    (input, key) => {
      const command = commandFor(input, key);
      const index =
        command === 'first' || command === 'pageUp'
          ? 0
          : command === 'last' || command === 'pageDown'
            ? choices.length - 1
            : -1;
      if (index === -1) return;
      setJump({ count: jump.count + 1, index });
      onHighlight?.(index);
    },
    { isActive: isFocused },
  );
  return (
    <Look value={{ width, showsCursor: isFocused }}>
      <SelectInput
        key={jump.count}
        initialIndex={jump.index}
        items={choices.map(({ label }, value) => ({ label, value, key: String(value) }))}
        isFocused={isFocused}
        indicatorComponent={NoIndicator}
        itemComponent={Item}
        onHighlight={({ value }) => onHighlight?.(value)}
        onSelect={({ value }) => choices[value]?.run()}
      />
    </Look>
  );
}
