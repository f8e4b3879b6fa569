import { parseYaml } from '../../../text/formats.ts';
import { textAt } from '../../../text/loose-data.ts';
import type { Declared, ManifestFormat, ManifestSource } from '../../manifest.ts';
import { hasFile } from '../../tree.ts';

function readProject({ text, folder }: ManifestSource): Declared {
  const data = parseYaml(text);
  const version = textAt(data, 'require-dbt-version');
  return {
    name: textAt(data, 'name'),
    version: textAt(data, 'version'),
    kind: 'data',
    runtimes: version ? [{ name: 'dbt', version }] : [],
    commands: {
      install: hasFile(folder, /^(packages|dependencies)\.yml$/) ? 'dbt deps' : undefined,
      build: 'dbt build',
      test: 'dbt test',
      run: 'dbt run',
    },
  };
}

export const MANIFESTS: readonly ManifestFormat[] = [
  { label: 'dbt', language: 'SQL', files: ['dbt_project.yml'], read: readProject },
];
