import type { Pack } from '../../schema.ts';

export const clojure: Pack = {
  tools: [
    { name: 'lein', category: 'package-manager', label: 'Clojure manifest', files: ['project.clj'] },
    { name: 'clj', category: 'package-manager', label: 'Clojure manifest', files: ['deps.edn'] },
  ],
  folders: [{ means: 'generated', names: ['target'], beside: ['project.clj'] }],
};
