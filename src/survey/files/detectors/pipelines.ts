import { findNode, isFolder } from '../../../file-index/tree.ts';
import { readJenkinsfile } from '../../../knowledge/pipelines/jenkins.ts';
import { MOST_STEPS, type PipelineJob } from '../../../knowledge/pipelines/pipeline.ts';
import { PIPELINE_READERS } from '../../../knowledge/pipelines/readers.ts';
import { causeOf } from '../../../system/errors.ts';
import { parseYaml } from '../../../text/formats.ts';
import { sortedBy } from '../../../text/lists.ts';
import type { DetectorFactory } from '../detector.ts';

const LARGEST_PIPELINE = 2 ** 18;
const MOST_PIPELINES = 30;
const LIKELY_TESTS = /(\b|_)(ci|tests?|build|main|checks?|pr)(\b|_)[^/]*$/i;
/** A pipeline deeper down belongs to a project that was copied in, and GitLab's parts are read where they are included. */
const STARTS_HERE = /^(?!\.gitlab[/-]ci\/|\.github\/actions\/)(\.[^/]+\/([^/]+\/)?)?[^/]+\.ya?ml$|^Jenkinsfile$/i;

/** The jobs of the pipelines that the settings' detector found. */
export const detectPipelines: DetectorFactory = ({ root, reader, findings }) => ({
  finish() {
    const documents = new Map<string, unknown>();
    function open(path: string): unknown {
      if (documents.has(path)) return documents.get(path);
      const node = findNode(root, path);
      documents.set(path, undefined);
      try {
        if (node && !isFolder(node)) documents.set(path, parseYaml(reader.wholeText(node, LARGEST_PIPELINE)));
      } catch (error) {
        findings.unknown.push({ path, reason: causeOf(error) });
      }
      return documents.get(path);
    }

    function jobsIn(tool: string, path: string): PipelineJob[] {
      const node = findNode(root, path);
      if (tool === 'jenkins' && node && !isFolder(node))
        return readJenkinsfile(path, reader.text(node, LARGEST_PIPELINE));
      return PIPELINE_READERS.get(tool)?.({ path, document: open(path), open }) ?? [];
    }

    const files = findings.tools.filter(({ category, path }) => category === 'ci' && STARTS_HERE.test(path));
    const likeliest = sortedBy(files, ({ path }) => `${Number(!LIKELY_TESTS.test(path))}${path}`);
    for (const { name, path } of likeliest.slice(0, MOST_PIPELINES))
      for (const job of jobsIn(name, path)) {
        const steps = job.steps.filter(
          ({ folder }) => folder === '' || findNode(root, folder) || /build/i.test(folder),
        );
        if (steps.length > 0) findings.pipelineJobs.push({ ...job, steps: steps.slice(0, MOST_STEPS) });
      }
  },
});
