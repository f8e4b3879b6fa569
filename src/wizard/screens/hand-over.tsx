import { Box } from 'ink';

import { type ReactNode, useState } from 'react';
import type { AgentPreview, NextStep } from '../../hand-over/launch/preview.ts';
import type { WaitingCopy } from '../../hand-over/waiting-copies.ts';
import { goneItems } from '../../session/gone.ts';
import { UserError } from '../../system/errors.ts';
import { typedPath } from '../../target/target.ts';
import { sum } from '../../text/lists.ts';
import { counted, shortList } from '../../text/wording.ts';
import { PACKET_LIST } from '../../workspace/names.ts';
import { MARKDOWN } from '../../workspace/seal.ts';
import { useWizard } from '../store.ts';
import { useBody } from '../widgets/frame.tsx';
import { type Line, type Tone, wrapped } from '../widgets/line.ts';
import { Menu, menuKeys } from '../widgets/menu.tsx';
import { inside, Pane, sideBySide } from '../widgets/pane.tsx';
import { GO_BACK, type ShellState, useShell } from '../widgets/shell.ts';
import { StepFrame } from './step.tsx';
import { type MaskedFiles, useMaskedFiles } from './use-masked-files.ts';

// As many as the smallest window holds.
const MOST_OFFERED = 9;

interface Option {
  label: string;
  nextStep?: NextStep;
  /** Asks what is still needed, and passes on the step. */
  ask?(then: (nextStep: NextStep) => void): void;
  says: { text: string; tone?: Tone }[];
}

function agentOption({ program, name, open, refusal }: AgentPreview, closed: string[], work: string): Option {
  if (refusal)
    return { label: `Start ${name}`, nextStep: { launch: program }, says: [{ text: `! ${refusal}`, tone: 'doubt' }] };
  const kept = `✓ Kept from ${shortList(closed, 8)}${open.length > 0 ? ', except as follows.' : ''}`;
  return {
    label: `Start ${name}`,
    nextStep: { launch: program },
    says: [
      { text: `It starts in the allowed copy, and works through ${work}.` },
      closed.length > 0 ? { text: kept, tone: 'good' } : { text: 'Nothing is off-limits.' },
      ...open.map((sentence) => ({ text: `! ${sentence}`, tone: 'doubt' as const })),
    ],
  };
}

/** Asks which agent, unless there is only one. */
function withAgent(agents: AgentPreview[], shell: ShellState, then: (program: string) => void): void {
  const choices = agents.map(({ program, name }) => ({ label: name, run: () => then(program) }));
  if (choices.length === 1) choices[0]?.run();
  else shell.choose('Which agent?', choices);
}

function runOption(agents: AgentPreview[], shell: ShellState, work: string): Option {
  return {
    label: 'Have the packets studied',
    ask: (then) => withAgent(agents, shell, (program) => then({ run: program })),
    says: [
      { text: `A fresh agent takes each of ${work}, a few at a time, in a copy without what is off-limits.` },
      { text: 'You follow them on a board, and their findings stay in the workspace.' },
      { text: 'You see the tokens, and are asked, before anything is spent.' },
    ],
  };
}

function taskOption(agents: AgentPreview[], shell: ShellState): Option {
  const start = (task: string, then: (nextStep: NextStep) => void): void => {
    if (task === '') throw new UserError('Say what the agent should do, or press Esc.');
    withAgent(agents, shell, (program) => then({ launch: program, task }));
  };
  return {
    label: 'Have a task done',
    ask: (then) =>
      shell.ask({
        title: agents.length === 1 ? `The task for ${agents[0]?.name}` : 'The task',
        hint: 'In your own words, such as: Fix the rounding of refunds, and add a test.',
        onSubmit: (text) => start(text.trim(), then),
      }),
    says: [
      { text: 'You type a task, and an agent starts on it in a copy of its own, without what is off-limits.' },
      { text: 'When it exits, you review its changes. Your files change only if you apply them.' },
    ],
  };
}

function reviewOption(waiting: WaitingCopy[], shell: ShellState): Option {
  const summary = ({ name, changed }: WaitingCopy): string => `${name}: ${counted(changed, 'file')} changed`;
  return {
    label: `Review ${counted(waiting.length, 'waiting copy', 'waiting copies')}`,
    ask: (then) => {
      const choices = waiting.map((copy) => ({ label: summary(copy), run: () => then({ review: copy.name }) }));
      const rest = choices.length > MOST_OFFERED ? '`discover status` lists the others.' : undefined;
      if (choices.length === 1) choices[0]?.run();
      else shell.choose('Which copy?', choices.slice(0, MOST_OFFERED), rest);
    },
    says: [
      { text: 'Read the changes that were not applied yet, and choose which to bring into your files.' },
      ...waiting.map((copy) => ({ text: `! ${summary(copy)}. ${copy.task ?? ''}`, tone: 'doubt' as const })),
    ],
  };
}

function aboutMasks({ paths, failure }: MaskedFiles): Option['says'][number] {
  if (failure) return { text: `! Could not look for secrets to mask: ${failure}`, tone: 'doubt' };
  if (!paths) return { text: 'Looking for secrets to mask in the copy…', tone: 'faint' };
  if (paths.length === 0) return { text: 'No secret to mask was found in the files.' };
  return { text: `✓ The copy masks secrets in ${counted(paths.length, 'file')}: ${paths.join(', ')}`, tone: 'good' };
}

export function HandOverScreen(): ReactNode {
  const wizard = useWizard();
  const { result, plan, inventory, assessment, session, handOver } = wizard;
  const masks = aboutMasks(useMaskedFiles(wizard));
  const shell = useShell();
  const body = useBody();
  const [cursor, setCursor] = useState(0);
  const { closed = [], agents = [] } = result?.launches ?? {};
  const typed = (name: string): string => typedPath(plan.cwd, plan.workspace.pathOf(name));
  const packets = result?.written.packets?.length ?? sum(inventory.dispatch, (row) => row.packets);
  const work = `about ${counted(packets, 'packet')}`;
  const finish: Option = {
    label: 'Finish',
    says: [
      { text: `Wrote ${typed(MARKDOWN)}.`, tone: 'good' },
      { text: 'Nothing is started. The closing lines give the command that starts an agent later.' },
      ...(agents.length > 0 ? [] : [{ text: 'No coding agent that discover can start is on PATH.' }]),
    ],
  };
  const waiting = result?.waiting ?? [];
  const willing = agents.filter(({ refusal }) => !refusal);
  const options: Option[] = [
    finish,
    ...(waiting.length > 0 ? [reviewOption(waiting, shell)] : []),
    ...agents.map((agent) => agentOption(agent, closed, work)),
    ...(willing.length > 0 ? [runOption(willing, shell, work), taskOption(willing, shell)] : []),
    {
      label: 'Write the packets',
      nextStep: { make: 'packets' },
      says: [{ text: `Cuts the work into ${work}, each with a brief. ${typed(PACKET_LIST)} has their order.` }],
    },
    {
      label: 'Make the allowed copy',
      nextStep: { make: 'copy' },
      says: [
        { text: 'Copies the target into your data folder, for any tool or person to work in.' },
        { text: 'What is off-limits, and likely secrets, are left out of its files and its history.' },
      ],
    },
  ];
  const { label: title, says: own } = options[cursor] ?? finish;
  const says = [...own, masks];
  const choose = (nextStep: NextStep | undefined): void => {
    const gone = goneItems(assessment);
    const confirm = (): void => {
      session.confirmGone(gone);
      session.keepMatches();
      handOver(nextStep);
    };
    if (!nextStep || gone.length === 0) handOver(nextStep);
    else
      shell.choose(
        `No longer there: ${shortList(gone, 3)}`,
        [GO_BACK, { label: 'It is gone: keep the exclusion, and go on', run: confirm }],
        'If it was renamed or moved, agents could read it. In that case finish, and mark the new name first.',
      );
  };
  const [menu, side] = sideBySide(body, body.width < 80 ? 0.5 : 0.38);
  const linesFor = (width: number): Line[] =>
    says.flatMap(({ text, tone }) => [...wrapped(text, width, tone, /^[✓!] /.test(text) ? 2 : 0), []]).slice(0, -1);
  const lines = linesFor(inside(side).width);
  const isCut = lines.length > inside(side).height;

  return (
    <StepFrame
      actions={{
        ...menuKeys(),
        open: isCut && { label: 'read all', run: () => shell.read({ title, linesFor }) },
        back: false,
        undo: false,
        quit: { label: 'finish', run: () => handOver() },
      }}
    >
      <Box>
        <Pane area={menu} title="Written. What next?" isFocused>
          <Menu
            choices={options.map(({ label, nextStep, ask }) => ({
              label,
              run: () => (ask ? ask(choose) : choose(nextStep)),
            }))}
            width={inside(menu).width}
            isFocused={body.hasKeys}
            initialIndex={cursor}
            onHighlight={setCursor}
          />
        </Pane>
        <Pane area={side} title={title} status={isCut ? ['→ more'] : []} lines={lines} />
      </Box>
    </StepFrame>
  );
}
