import type { Pack } from '../../schema.ts';
import { MANIFESTS } from './manifests.ts';

export const terraform: Pack = {
  manifests: MANIFESTS,
  tools: [
    { name: 'tflint', category: 'lint', label: 'Linter', files: ['.tflint.hcl'], commands: { lint: 'tflint' } },
    { name: 'tfsec', category: 'security', label: 'Security scanner', files: ['.tfsec.{yml,yaml,json}'] },
    { name: 'terragrunt', category: 'task-runner', label: 'Terragrunt', files: ['terragrunt.hcl'], isRecursive: true },
  ],

  versionFiles: [
    { runtime: 'terraform', files: ['.terraform-version'] },
    { runtime: 'opentofu', files: ['.opentofu-version'] },
  ],
  folders: [{ means: 'dependencies', names: ['.terraform', '.terragrunt-cache'] }],
  languages: [{ name: 'HCL', extensions: ['hcl', 'tf', 'tofu'], role: 'annex' }],
  generatedFiles: ['*.lock.hcl'],
  testFiles: ['*.{tf,tofu}test.hcl'],
  buildScripts: ['docker-bake*.hcl'],
  tests: [
    {
      extensions: ['hcl'],
      names: /\.(tf|tofu)test\.hcl$/,
      declares: /^run "/m,
      frameworks: [{ name: 'terraform test' }],
      usual: 'terraform test',
    },
  ],
};
