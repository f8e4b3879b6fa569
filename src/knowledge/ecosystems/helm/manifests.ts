import { parseYaml } from '../../../text/formats.ts';
import { at, captures, textAt } from '../../../text/loose-data.ts';
import type { Declared, ManifestFormat, ManifestSource } from '../../manifest.ts';
import { folderAt, hasFile } from '../../tree.ts';

function readChart({ text, folder }: ManifestSource): Declared {
  const data = parseYaml(text);
  const hasUnitTests = hasFile(folderAt(folder, 'tests'), /_test\.yaml$/);
  return {
    name: textAt(data, 'name'),
    version: textAt(data, 'version'),
    description: textAt(data, 'description'),
    kind: 'infrastructure',
    uses: captures(text, /^[ \t-]*repository: *["']?file:\/\/([^\s"']+)/gm),
    commands: {
      install: at(data, 'dependencies') ? 'helm dependency update' : undefined,
      build: 'helm package .',
      test: hasUnitTests ? 'helm unittest .' : undefined,
      lint: 'helm lint .',
    },
  };
}

export const MANIFESTS: readonly ManifestFormat[] = [
  { label: 'Helm', language: 'YAML', files: ['Chart.yaml'], read: readChart },
];
