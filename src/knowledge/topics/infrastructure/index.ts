// Clouds, hosts and what provisions them.

import { captures } from '../../../text/loose-data.ts';
import type { Pack } from '../../schema.ts';

export const infrastructure: Pack = {
  tools: [{ name: 'procfile', category: 'build', label: 'Process list', files: ['Procfile{,.*}', '!Procfile.*[.-]*'] }],
  folders: [{ means: 'dependencies', names: ['.terraform'] }],
  languages: [{ name: 'HCL', extensions: ['hcl', 'tf'] }],
  generatedFiles: ['*.lock.hcl'],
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
