import { join } from 'node:path';
import type { Guard } from '../../file-index/guard.ts';
import type { ScannedTree } from '../../survey/files/scan.ts';
import { attempt } from '../../system/files.ts';
import { decodeText } from '../../text/decode.ts';
import { captures } from '../../text/loose-data.ts';
import { nameOf } from '../../text/paths.ts';
import type { StackEvidence } from './gaps/usage-gap.ts';

const LARGEST_PIPELINE = 2 ** 17;

/** What a pipeline uses: the owners and names of its actions, and the clouds' own commands. */
const PIPELINE_SIGNS = [
  /^[^#\n]{0,80}?\buses: ?["']?([\w-]+)\//gm,
  /^[^#\n]{0,80}?\buses: ?["']?([\w-]+\/[\w-]+)/gm,
  /^[^#\n]{0,200}?(?<![\w./-])(aws|gcloud|az|kubectl|helm|wrangler|vercel) (?:--?)?[a-z]/gm,
];

/** What the project is built on, as far as the files that are not off-limits say. */
export function stackOf(guard: Guard, tree: ScannedTree): StackEvidence[] {
  const { findings, root, location } = tree;
  const signs = (kind: StackEvidence['kind'], path: string, names: (string | undefined)[]): StackEvidence[] =>
    guard.hides(join(location, path)) ? [] : names.flatMap((name) => (name ? { kind, name, path } : []));
  const inPipeline = (path: string): string[] => {
    const text = attempt(() => decodeText(guard.head(join(location, path), LARGEST_PIPELINE)));
    return PIPELINE_SIGNS.flatMap((pattern) => captures(text?.toLowerCase() ?? '', pattern));
  };
  return [
    ...findings.manifests.flatMap(({ zone, path, dependencies }) =>
      zone === 'shipped' ? signs('dependency', path, dependencies) : [],
    ),
    ...findings.composeFiles.flatMap(({ path, services }) =>
      signs(
        'image',
        path,
        services.map(({ image }) => image),
      ),
    ),
    ...root.files.flatMap(({ name }) => signs('file', name, [name])),
    ...findings.config.flatMap(({ path, category }) =>
      category === 'ci' ? signs('ci', path, inPipeline(path)) : signs('file', path, [nameOf(path)]),
    ),
  ];
}
