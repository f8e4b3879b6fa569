import type { Pack } from '../../schema.ts';
import { MANIFESTS, PLAYBOOK } from './manifests.ts';

export const ansible: Pack = {
  manifests: MANIFESTS,
  tools: [
    {
      name: 'ansible-lint',
      category: 'lint',
      label: 'Linter',
      files: ['.ansible-lint{,.yml,.yaml}', 'ansible-lint.{yml,yaml}'],
      commands: { lint: 'ansible-lint' },
    },
  ],

  folders: [
    { means: 'test', names: ['*'], within: 'molecule', holding: ['{molecule,converge,verify}.{yml,yaml}'] },
    { means: 'test', names: ['molecule'], beside: ['galaxy.yml', 'ansible.cfg', '.ansible-lint', '.yamllint'] },
  ],
  languages: [
    {
      name: 'YAML',
      claims: [
        {
          extensions: ['yml', 'yaml'],
          path: /(^|\/)roles\/[^/]+\/(tasks|handlers|defaults|vars|meta)\/|^(defaults|vars)\/main\./,
        },
        {
          extensions: ['yml', 'yaml'],
          path: /(^|\/)(tasks|handlers|meta)\//,
          sign: /^(- (name|block|(include|import)_\w+|ansible\.[\w.]+)|galaxy_info):/m,
        },
        { extensions: ['yml'], path: /(^|\/)galaxy\.yml$/, sign: /^namespace:/m },
        { extensions: ['yml', 'yaml'], sign: PLAYBOOK },
      ],
    },
  ],
};
