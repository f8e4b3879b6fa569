import { Box } from 'ink';
import { type ReactNode, useMemo, useState } from 'react';
import type { ApplyResult, ChangedFile } from '../../hand-over/changes/results.ts';
import { UserError } from '../../system/errors.ts';
import type { Environment } from '../../system/programs.ts';
import { present } from '../../text/lists.ts';
import { counted, grouped, shortList } from '../../text/wording.ts';
import type { Actions } from '../keys.ts';
import { show, type Terminal } from '../terminal/show.tsx';
import { Frame, useBody } from '../widgets/frame.tsx';
import { doubt, faint, type Line, STRETCH, strong } from '../widgets/line.ts';
import { clamp, cursorKeys, ListPane } from '../widgets/list.tsx';
import { type Area, inside, Pane, sideBySide, stacked } from '../widgets/pane.tsx';
import { GO_BACK, useShell } from '../widgets/shell.ts';
import { diffRows, drawDiffRow } from './diff-rows.ts';
import { type FileState, fileLine, remarksOn } from './file-lines.ts';
import { canBeChosen, type Review } from './review.ts';

interface Props {
  review: Review;
  /** Enter then makes this branch, in place of changing the files. */
  branch?: string;
  finish(ending: ApplyResult | 'left'): void;
  fail(error: unknown): void;
}

// From these widths on, the panes stand side by side, and the files stay in view while a diff is read.
const [BESIDE_WIDTH, ROOMY_WIDTH] = [80, 120];
const LIST_WIDTH = 56;

function areasOf(body: Area, files: number, isReading: boolean): [Area | undefined, Area] {
  if (isReading && body.width < ROOMY_WIDTH) return [undefined, body];
  if (body.width < BESIDE_WIDTH) return stacked(body, Math.min(files + 2, Math.ceil(body.height * 0.4)));
  return sideBySide(body, Math.min(0.45, LIST_WIDTH / body.width));
}

export function ChangesScreen({ review, branch, finish, fail }: Props): ReactNode {
  const { name, task, commits, files } = review;
  const shell = useShell();
  const body = useBody();
  const usual = useMemo(() => files.filter(({ withheld }) => !withheld).map(({ path }) => path), [files]);
  const [chosen, setChosen] = useState<ReadonlySet<string>>(() => new Set(usual));
  const [conflicts, setConflicts] = useState<ReadonlyMap<string, string>>(new Map());
  const [{ cursor, scroll }, setPlace] = useState({ cursor: 0, scroll: 0 });
  const [isReading, setReading] = useState(false);
  const [isApplying, setApplying] = useState(false);
  const file = files[cursor] as ChangedFile;
  const stateOf = ({ path }: ChangedFile): FileState => ({
    isChosen: chosen.has(path),
    conflict: conflicts.get(path),
  });

  const [listArea, diffArea] = areasOf(body, files.length, isReading);
  const { width, height } = inside(diffArea);
  const rows = useMemo(() => diffRows(review.diffOf(file.path), width), [review, file, width]);
  const remarks = remarksOn(file, stateOf(file), width);
  const length = remarks.length + rows.length;
  const top = clamp(scroll, 0, length - height);
  const inView = rows.slice(Math.max(top - remarks.length, 0), Math.max(top + height - remarks.length, 0));
  const lines = [...remarks.slice(top), ...inView.map((row) => drawDiffRow(row, width))];

  const moveTo = (to: number): void => setPlace({ cursor: to, scroll: 0 });
  const leave = (): void => finish('left');
  const without = (paths: Pick<ReadonlySet<string>, 'has'>): Set<string> =>
    new Set([...chosen].filter((path) => !paths.has(path)));

  function toggle(): void {
    if (!canBeChosen(file)) shell.tell(`This file cannot be applied: ${file.withheld}`);
    else setChosen(chosen.has(file.path) ? without(new Set([file.path])) : new Set([...chosen, file.path]));
  }

  function showConflicts({ conflicts: found }: ApplyResult, wasBranch: boolean): void {
    const reasons = new Map(found.map(({ path, reason }) => [path, reason]));
    const them = found.length === 1 ? 'it' : 'them';
    setConflicts(reasons);
    moveTo(
      Math.max(
        files.findIndex(({ path }) => reasons.has(path)),
        0,
      ),
    );
    shell.choose(
      `Nothing was written: ${counted(found.length, 'file')} in conflict`,
      present([
        { label: 'Look at the changes again', run: () => {} },
        !wasBranch && { label: 'Make a branch, and merge it with git', run: askForBranch },
        { label: `Leave ${them} out of my choice`, run: () => setChosen(without(reasons)) },
      ]),
      `${shortList(
        found.map(({ path, reason }) => `${path}: ${reason}`),
        2,
      )}.`,
    );
  }

  function apply(onBranch?: string): void {
    setApplying(true);
    review
      .apply([...chosen], onBranch)
      .then(
        (result) => (result.conflicts.length > 0 ? showConflicts(result, onBranch !== undefined) : finish(result)),
        (error: unknown) =>
          error instanceof UserError ? shell.choose('Nothing was applied', [GO_BACK], error.withFlags) : fail(error),
      )
      .finally(() => setApplying(false));
  }

  function askForBranch(): void {
    shell.ask({
      title: 'Name of the new branch',
      initial: branch ?? name,
      hint: `It gets ${commits > 0 ? `the ${counted(commits, 'commit')} and what is not committed` : 'one commit'}. Your files and your current branch stay as they are.`,
      onSubmit: (typed) => {
        if (typed.trim() === '') throw new UserError('Type a name.');
        apply(typed.trim());
      },
    });
  }

  const ifChosen = (run: () => void) => (): void =>
    chosen.size > 0 ? run() : shell.tell('No file is chosen. Space chooses one, and q leaves.');
  const switchPane = { run: () => setReading(!isReading) };
  const hasAll = useMemo(() => usual.every((path) => chosen.has(path)), [usual, chosen]);
  const scrolling = cursorKeys(Array(length), top, height, (to) => setPlace({ cursor, scroll: to }));
  const inPane: Actions = isReading
    ? {
        ...scrolling,
        down: { ...scrolling.down, label: 'scroll' },
        open: cursor < files.length - 1 && { label: 'next file', run: () => moveTo(cursor + 1) },
        back: { label: 'files', ...switchPane },
      }
    : {
        ...cursorKeys(files, cursor, inside(listArea ?? body).height, moveTo),
        open: { label: 'read the diff', ...switchPane },
        acceptAll: {
          label: hasAll ? 'none' : 'all',
          run: () => setChosen(new Set(hasAll ? [] : [...chosen, ...usual])),
        },
      };
  const actions: Actions = {
    ...inPane,
    close: isReading && { run: () => (cursor > 0 ? moveTo(cursor - 1) : setReading(false)) },
    nextPane: switchPane,
    previousPane: switchPane,
    toggle: { label: 'choose', run: toggle },
    budgetOrBranch: { label: 'as a branch', run: ifChosen(askForBranch) },
    accept: { label: `apply ${counted(chosen.size, 'file')}`, run: ifChosen(() => apply(branch)) },
    quit: { label: 'leave for later', run: leave },
  };

  const position = `${grouped(top + 1)}-${grouped(Math.min(top + height, length))}/${grouped(length)}`;
  const heading: Line = [
    strong(' discover  '),
    `Changes in ${name}`,
    body.width >= ROOMY_WIDTH && task && faint(`  ${task}`),
  ];
  const facts = present([commits > 0 && counted(commits, 'commit'), branch && `onto ${branch}`]).join(', ');
  return (
    <Frame
      header={[...heading, STRETCH, facts, ' ']}
      actions={isApplying ? {} : actions}
      note={isApplying ? [' ', doubt('Applying…')] : []}
    >
      <Box flexDirection={body.width < BESIDE_WIDTH ? 'column' : 'row'}>
        {listArea && (
          <ListPane
            area={listArea}
            title="Files"
            status={[faint(`${grouped(chosen.size)} of ${grouped(files.length)} chosen`)]}
            isFocused={body.hasKeys && !isReading}
            rows={files}
            cursor={cursor}
            draw={(row) => fileLine(row, stateOf(row))}
          />
        )}
        <Pane
          area={diffArea}
          title={listArea ? file.path : `${chosen.has(file.path) ? '[x]' : '[ ]'} ${file.path}`}
          status={length > height ? [STRETCH, faint(position)] : []}
          isFocused={body.hasKeys && isReading}
          lines={length === 0 ? [[faint('No lines to show.')]] : lines}
        />
      </Box>
    </Frame>
  );
}

/** Needs at least one changed file. Resolves to what was applied, if anything was. */
export function reviewChanges(
  terminal: Terminal,
  env: Environment,
  review: Review,
  branch?: string,
): Promise<ApplyResult | 'left' | 'interrupted'> {
  return show<ApplyResult | 'left'>(terminal, env, (_, finish, fail) => (
    <ChangesScreen review={review} branch={branch} finish={finish} fail={fail} />
  ));
}
