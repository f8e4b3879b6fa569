// Clouds, hosts and what provisions them.

import { captures } from '../../../text/loose-data.ts';
import type { Pack } from '../../schema.ts';

const YAML_RUNNERS = [
  {
    name: 'molecule',
    label: 'Molecule',
    sign: /^(provisioner|verifier):\s+(#.*\s+)*name: ["']?(ansible|testinfra)|^scenario:\s+(name|\w+_sequence):|^driver:\s+name: ["']?(docker|podman|vagrant|default|delegated)/m,
  },
  { name: 'helm-unittest', sign: /^ {2,4}asserts:\s+- \w+:/m },
  { name: 'helm test', sign: /helm\.sh\/hook["']?: ["']?test/ },
  { name: 'dbt test', sign: /^ +data_tests:|^unit_tests:\s+- name:|^ +tests:\s+- (unique|not_null)\b/m },
];

export const infrastructure: Pack = {
  tools: [{ name: 'procfile', category: 'build', label: 'Process list', files: ['Procfile{,.*}', '!Procfile.*[.-]*'] }],
  languages: [
    { name: 'YAML', role: 'annex' },
    { name: 'Bicep', role: 'annex' },
    { name: 'Jsonnet', role: 'annex' },
  ],
  // An extension has one row, so Ansible, Helm and dbt share this one.
  tests: [
    {
      extensions: ['yml', 'yaml'],
      names: /\.yml$|^molecule\.yaml$|_test\.yaml$/,
      declares: new RegExp(YAML_RUNNERS.map(({ sign }) => sign.source).join('|'), 'm'),
      integrationPaths: /(^|\/)(molecule|templates\/tests)\//,
      frameworks: YAML_RUNNERS,
    },
  ],
  portSettings: [{ files: ['fly.toml'], read: (text) => captures(text, /^[ \t]*internal_port\s*=\s*(\d+)/gm) }],
  secrets: [{ extensions: ['tfstate', 'tfvars'], dataFiles: ['*.tf{state,vars}.*'] }],
  shell: [
    {
      commands: {
        lint: 'terraform validate',
        format: 'terraform fmt',
        serve: 'wrangler dev',
        deploy: `terraform apply, terraform plan, fly deploy, vercel, netlify deploy, wrangler deploy,
          cdk deploy, pulumi up, ansible-playbook`,
        inspect: 'aws, aws s3, aws logs, gcloud, az',
        other: 'terraform init',
      },
      aliases: { flyctl: 'fly' },
    },
  ],
};
