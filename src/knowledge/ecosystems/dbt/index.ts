import type { Pack } from '../../schema.ts';
import { MANIFESTS } from './manifests.ts';

export const dbt: Pack = {
  manifests: MANIFESTS,
  folders: [
    { means: 'dependencies', names: ['dbt_packages', 'dbt_modules'] },
    { means: 'generated', names: ['target'], beside: ['dbt_project.yml'] },
    { means: 'test', names: ['data-tests', 'data_tests'], beside: ['dbt_project.yml'] },
  ],
  languages: [
    {
      name: 'SQL',
      extensions: ['sqlx'],
      role: 'annex',
      // Other SQL is a schema, a migration or a dump.
      claims: [
        { extensions: ['sql'], below: ['dbt_project.yml'] },
        { extensions: ['sql'], path: /(^|\/)models\//, sign: /^MODEL \(|^(select|with)\b/im },
      ],
    },
  ],
  tests: [
    {
      extensions: ['sql'],
      declares: /\{\{-?\s*(ref|source)\(|\{%-?\s*test |\bselect (no_)?plan\(/i,
      frameworks: [
        { name: 'dbt test', sign: /\{[{%]/ },
        { name: 'pgtap', label: 'pgTAP', sign: /\bplan\(/i },
      ],
    },
  ],
};
