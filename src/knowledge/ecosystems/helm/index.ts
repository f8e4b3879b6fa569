import type { Pack } from '../../schema.ts';
import { MANIFESTS } from './manifests.ts';

export const helm: Pack = {
  manifests: MANIFESTS,
  tools: [
    { name: 'ct', category: 'lint', label: 'Linter', files: ['{,.}ct.{yml,yaml}'] },
    { name: 'kube-linter', category: 'lint', label: 'Linter', files: ['.kube-linter.{yml,yaml}'] },
    { name: 'helmfile', category: 'build', label: 'Helmfile', files: ['helmfile.yaml{,.gotmpl}'] },
  ],

  languages: [
    {
      name: 'YAML',
      claims: [
        { extensions: ['yaml', 'yml'], path: /(^|\/)(templates\/|(Chart|values)\.yaml$)/, below: ['Chart.yaml'] },
      ],
    },
  ],
};
