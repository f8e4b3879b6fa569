import { basename } from 'node:path';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import type { ReadingProgress } from '../../agents/activity.ts';
import { UserError } from '../../system/errors.ts';
import type { System } from '../../system/system.ts';
import { usageGaps } from '../../tooling/gaps/usage.ts';
import { recordAnswers, type UsageAnalysis } from '../../tooling/usage/analysis.ts';
import type { Answers } from '../../tooling/usage/answers.ts';
import type { Analyse } from '../../tooling/usage/command.ts';
import { dataSummary } from '../../tooling/usage/report.ts';
import { show, type Terminal } from '../terminal/show.tsx';
import { FIRST_GAP_VIEW } from '../view.ts';
import { Frame, useBody } from '../widgets/frame.tsx';
import { useGapReview } from '../widgets/gap-review.tsx';
import { accent, faint, type Line, strong } from '../widgets/line.ts';
import { inside, Pane } from '../widgets/pane.tsx';
import { GO_BACK, useShell } from '../widgets/shell.ts';
import { reportChoice, usageChoices } from './choices.ts';

/** The analysis, with the answers that now stand. `left` means that it was never finished. */
type Ending = UsageAnalysis | 'left';

interface Props {
  system: System;
  project: string;
  finish(ending: Ending): void;
}

const headerFor = (project: string): Line => [strong(' discover usage  '), basename(project)];

function Reading({ project, finish, progress }: Props & { progress: ReadingProgress | undefined }): ReactNode {
  const body = useBody();
  const { width } = inside(body);
  const done = progress?.totalBytes ? Math.round(Math.min(progress.bytes / progress.totalBytes, 1) * width) : 0;
  const megabytes = (bytes: number): string => (bytes / 2 ** 20).toFixed(0);
  const amount = progress
    ? `${megabytes(progress.bytes)} of ${megabytes(progress.totalBytes)} MB`
    : 'Looking at the project';
  return (
    <Frame header={headerFor(project)} actions={{ quit: { label: 'quit', run: () => finish('left') } }}>
      <Pane
        area={body}
        title="Reading the transcripts"
        lines={[[accent('█'.repeat(done)), faint('░'.repeat(width - done))], [amount]]}
      />
    </Frame>
  );
}

function Review({ system, project, finish, analysis }: Props & { analysis: UsageAnalysis }): ReactNode {
  const shell = useShell();
  const suggested = useMemo(() => usageGaps(analysis), [analysis]);
  const [applied, setApplied] = useState<string[]>([]);
  const [view, look] = useState(FIRST_GAP_VIEW);
  const [edits, setEdits] = useState<Partial<Answers>[]>([]);
  const changes: Partial<Answers> = Object.assign({}, ...edits);
  const answers = { ...analysis.answers, ...changes };
  const save = (): void =>
    void recordAnswers(system, project, analysis, changes).then(
      (saved) => finish({ ...analysis, answers: saved }),
      (error: unknown) => {
        if (!(error instanceof UserError)) throw error;
        shell.choose('Nothing was saved', [{ label: 'Try again', run: save }, GO_BACK], error.message);
      },
    );
  const leave = (): void => finish(analysis);
  const offerToSave = (): void =>
    shell.choose('Save your answers?', [
      { label: 'Save and quit', run: save },
      { label: 'Quit without saving', run: leave },
      GO_BACK,
    ]);
  const gaps = suggested.filter(({ id }) => !applied.includes(id)).map((gap) => ({ ...gap, answer: answers[gap.id] }));
  const onApplied = (ids: string[]): void => setApplied([...applied, ...ids]);
  const { panes, actions } = useGapReview({
    gaps,
    view,
    look,
    answer: ({ id }, answer) => setEdits([...edits, { [id]: answer === 'dispatched' ? 'kept' : answer }]),
    remedies: (gap) => [
      ...usageChoices({ system, shell, analysis, gaps, onApplied }, gap),
      reportChoice(shell, analysis),
    ],
  });
  return (
    <Frame
      header={headerFor(project)}
      note={[' ', faint(dataSummary(analysis)[0] ?? '')]}
      actions={{
        accept: { label: 'save', run: save },
        undo: edits.length > 0 && { label: 'undo', run: () => setEdits(edits.slice(0, -1)) },
        quit: { label: 'quit', run: edits.length > 0 ? offerToSave : leave },
        ...actions,
      }}
    >
      {panes}
    </Frame>
  );
}

export function UsageReview({
  analyse,
  fail,
  ...props
}: Props & { analyse: Analyse; fail(error: unknown): void }): ReactNode {
  const [progress, setProgress] = useState<ReadingProgress>();
  const [analysis, setAnalysis] = useState<UsageAnalysis>();
  const { finish } = props;
  useEffect(() => {
    const controller = new AbortController();
    const showResult = (result: UsageAnalysis): void =>
      usageGaps(result).length > 0 ? setAnalysis(result) : finish(result);
    analyse({ signal: controller.signal, onProgress: setProgress }).then(showResult, fail);
    return () => controller.abort();
  }, [analyse, fail, finish]);
  return analysis ? <Review {...props} analysis={analysis} /> : <Reading {...props} progress={progress} />;
}

export function reviewUsage(
  terminal: Terminal,
  system: System,
  project: string,
  analyse: Analyse,
): Promise<Ending | 'interrupted'> {
  return show<Ending>(terminal, system.env, (_, finish, fail) => (
    <UsageReview system={system} project={project} analyse={analyse} finish={finish} fail={fail} />
  ));
}
