import type { Pack } from '../../schema.ts';

export const settings: Pack = {
  tools: [
    {
      name: 'dotenv',
      category: 'env',
      label: 'Environment template',
      files: ['{,.}env{,.*}[._-]{example,sample,template,dist,defaults}'],
      sample: '.env.example',
    },
    {
      name: 'dotenv',
      category: 'env',
      label: 'Environment variables (not opened)',
      files: ['.env{,rc,[._-]*}', '*.env'],
    },
    { name: 'asdf', category: 'env', label: 'Tool versions', files: ['.tool-versions'] },
  ],
};
