import { readGithubWorkflow } from './github.ts';
import { readGitlabPipeline } from './gitlab.ts';
import {
  jobsUnder,
  readAppveyorConfig,
  readAzurePipeline,
  readCircleConfig,
  readTravisConfig,
  stepsUnder,
} from './others.ts';
import type { PipelineReader } from './pipeline.ts';

/** By the name of the tool. */
export const PIPELINE_READERS: ReadonlyMap<string, PipelineReader> = new Map([
  ['github-actions', readGithubWorkflow],
  ['forgejo-actions', readGithubWorkflow],
  ['gitlab-ci', readGitlabPipeline],
  ['circleci', readCircleConfig],
  ['azure-pipelines', readAzurePipeline],
  ['travis', readTravisConfig],
  ['bitbucket-pipelines', jobsUnder('script')],
  ['buildkite', jobsUnder('command', 'commands')],
  ['appveyor', readAppveyorConfig],
  ['cirrus', jobsUnder('install_script', 'setup_script', 'build_script', 'test_script', 'script')],
  ['semaphore', stepsUnder('commands')],
  ['drone', stepsUnder('commands')],
  ['woodpecker', stepsUnder('commands')],
  ['codebuild', stepsUnder('commands')],
]);
