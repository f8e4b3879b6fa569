import { Box, useInput } from 'ink';
import { type ReactNode, useMemo } from 'react';
import { grouped } from '../../text/wording.ts';
import { type Actions, commandFor } from '../keys.ts';
import { footerLines, helpLines } from './footer.ts';
import { doubt, faint, type Line, STRETCH, wrapped } from './line.ts';
import { clamp, cursorKeys } from './list.tsx';
import { Menu, menuKeys } from './menu.tsx';
import { type Area, inside, Lines, Pane } from './pane.tsx';
import { type Dialog, useShell, useShellStore } from './shell.ts';
import { fieldLines, TextField } from './text-field.tsx';

const SMALLEST = { columns: 60, rows: 16 };
// Below this height the footer has one line.
const ROOMY_ROWS = 20;

function dialogHeight(dialog: Dialog | undefined, width: number): number {
  if (dialog?.kind === 'question') return fieldLines(dialog, width - 4).length + 2;
  if (dialog?.kind !== 'choice') return 0;
  return dialog.choices.length + (dialog.note ? wrapped(dialog.note, width - 4).length : 0) + 2;
}

/** What is left for a screen's own panes, and whether the keys are its own. */
export function useBody(): Area & { hasKeys: boolean } {
  const { size, dialog, banner } = useShell();
  const chrome = (size.rows >= ROOMY_ROWS ? 3 : 2) + (banner ? 1 : 0);
  return {
    width: size.columns,
    height: Math.max(size.rows - chrome - dialogHeight(dialog, size.columns), 0),
    hasKeys: !dialog,
  };
}

interface FrameProps {
  header: Line;
  actions: Actions;
  /** Shown above a one-line footer, when there is no message. */
  note?: Line;
  children: ReactNode;
}

/** The header, footer, dialogs and key handling around a screen. */
export function Frame({ header, actions: ownActions, note = [], children }: FrameProps): ReactNode {
  const shell = useShellStore();
  const { size, dialog, banner, message, read, tell, closeDialog } = useShell();
  const body = useBody();
  const { width } = body;
  const linesFor = dialog?.kind === 'reading' ? dialog.linesFor : undefined;
  const reading = useMemo(() => linesFor?.(width - 4) ?? [], [linesFor, width]);
  const page = inside(body).height;
  const top = dialog?.kind === 'reading' ? clamp(dialog.top, 0, reading.length - page) : 0;

  function actionsNow(): Actions {
    const close = { run: closeDialog };
    if (dialog?.kind === 'question')
      return {
        accept: { label: 'done' },
        back: { label: 'cancel' },
        nextPane: dialog.complete && { label: 'complete' },
      };
    if (dialog?.kind === 'choice') return { ...menuKeys(), back: { label: 'back', ...close } };
    if (dialog?.kind === 'reading') {
      const scroll = cursorKeys(reading, top, page, (to) => shell.setState({ dialog: { ...dialog, top: to } }));
      const paging = {
        down: { ...scroll.down, label: 'scroll' },
        pageDown: { ...scroll.pageDown, label: 'page' },
        toggle: scroll.pageDown,
      };
      return {
        ...scroll,
        ...paging,
        back: { label: 'close', ...close },
        accept: dialog.next ?? close,
        close,
        help: close,
        quit: ownActions.quit,
      };
    }
    const withHelp: Actions = {
      ...ownActions,
      help: { label: 'help', run: () => read({ title: 'Help: keys', linesFor: () => helpLines(withHelp) }) },
    };
    return withHelp;
  }

  const actions = actionsNow();
  const isTooSmall = size.columns < SMALLEST.columns || size.rows < SMALLEST.rows;
  useInput((input, key) => {
    const command = commandFor(input, key);
    if (!command || isTooSmall) return;
    const { run } = actions[command] || {};
    if (!run) return;
    tell(undefined);
    run();
  });

  if (isTooSmall) {
    const text = `The window is too small: ${size.columns}×${size.rows}. Make it at least ${SMALLEST.columns}×${SMALLEST.rows}, or press Ctrl-C.`;
    return <Lines width={width} lines={wrapped(text, width).slice(0, size.rows)} />;
  }

  const footerRows = size.rows >= ROOMY_ROWS ? 2 : 1;
  const keys = footerLines(actions, width, message ? 1 : footerRows);
  const footer = message
    ? [[' ', doubt(message)], ...keys].slice(0, footerRows)
    : [dialog ? [] : note, ...keys].slice(-footerRows);
  const dialogArea = { width, height: dialogHeight(dialog, width) };
  const position = `${grouped(top + 1)}-${grouped(Math.min(top + page, reading.length))}/${grouped(reading.length)}`;
  return (
    <Box flexDirection="column" width={width} height={size.rows}>
      <Lines width={width} lines={banner ? [header, banner(width)] : [header]} />
      <Box
        flexDirection="column"
        flexShrink={0}
        height={body.height}
        display={dialog?.kind === 'reading' ? 'none' : 'flex'}
      >
        {children}
      </Box>
      {dialog?.kind === 'reading' && (
        <Pane
          area={body}
          title={dialog.title}
          status={reading.length > page ? [STRETCH, faint(position)] : []}
          isFocused
          lines={reading.slice(top, top + page)}
        />
      )}
      {dialog?.kind === 'question' && <TextField field={dialog} area={dialogArea} />}
      {dialog?.kind === 'choice' && (
        <Pane
          area={dialogArea}
          title={dialog.title}
          isFocused
          lines={dialog.note ? wrapped(dialog.note, width - 4) : []}
        >
          <Menu
            key={dialog.title}
            width={width - 4}
            isFocused
            choices={dialog.choices.map(({ label, run }) => ({
              label,
              run: () => {
                closeDialog();
                run();
              },
            }))}
          />
        </Pane>
      )}
      <Lines width={width} lines={footer} />
    </Box>
  );
}
