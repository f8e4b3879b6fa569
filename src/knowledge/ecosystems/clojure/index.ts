import { words } from '../../../text/lists.ts';
import type { Pack } from '../../schema.ts';
import { MANIFESTS } from './manifests.ts';

export const clojure: Pack = {
  manifests: MANIFESTS,
  tools: [
    { name: 'lein', category: 'package-manager' },
    { name: 'clj', category: 'package-manager' },
    { name: 'bb', category: 'task-runner', label: 'Babashka tasks', files: ['bb.edn'] },
    { name: 'shadow-cljs', category: 'build', files: ['shadow-cljs.edn'] },
    {
      name: 'clj-kondo',
      category: 'lint',
      files: ['config.edn'],
      inFolder: ['**/.clj-kondo/'],
      dependencies: ['{lein-,}clj-kondo'],
      sample: '.clj-kondo/config.edn',
    },
    { name: 'eastwood', category: 'lint', dependencies: ['eastwood'] },
    { name: 'cljfmt', category: 'format', files: ['{.,}cljfmt.edn'], dependencies: ['{lein-,}cljfmt'] },
    { name: 'zprint', category: 'format', files: ['.zprintrc', '.zprint.edn'] },
  ],
  drivers: [
    { software: 'postgres', dependencies: ['postgresql'] },
    { software: 'mysql', dependencies: ['mysql-connector-{j,java}', 'mariadb-java-client'] },
    { software: 'sqlite', dependencies: ['sqlite-jdbc'] },
    { software: 'redis', dependencies: ['carmine'] },
    { software: 'mongodb', dependencies: ['monger'] },
    { software: 'rabbitmq', dependencies: ['langohr'] },
    { software: 'kafka', dependencies: ['jackdaw', 'kafka-clients'] },
  ],
  frameworks: [
    { kind: 'server', names: words('pedestal.jetty ring-jetty-adapter reitit-ring compojure kit-undertow') },
  ],
  folders: [
    { means: 'generated', names: ['target'], beside: ['project.clj', 'deps.edn'] },
    { means: 'cache', names: ['.cpcache', '.shadow-cljs'] },
  ],
  buildScripts: ['{project,build}.clj'],
  tests: [
    {
      extensions: words('clj cljs cljc'),
      names: /_test\.clj[sc]?$/,
      declares: /^\((\w+\/)?(deftest|defspec|facts?)\s/m,
      frameworks: [
        { name: 'midje', label: 'Midje', sign: /\bmidje\.sweet\b/ },
        { name: 'clojure.test', sign: /\b(clojure|cljs)\.test\b/ },
      ],
    },
  ],
};
