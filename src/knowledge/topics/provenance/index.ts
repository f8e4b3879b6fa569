// What tells the project's own code from code that was copied in or written by a tool.

import { words } from '../../../text/lists.ts';
import type { FolderRule, Pack } from '../../schema.ts';

const SERVED = /(^|\/)(public|public_html|static|assets|www|wwwroot|webapp|webroot|htdocs)\/[^/]/;
/** Names that projects give to their own adapters as often as to other people's code. */
const OUTSIDE = '{deps,extern,external,externals,vendors}';
const APPLICATION_CODE = ['*.{go,ts,tsx,py,rb,php,java,kt,cs,rs,ex,swift,dart}', '!*.d.ts', '!{build,update,fetch}*'];
const FEATURES = ['{test,example,sample,demo,benchmark,fixture}{,s}'];
const AUTOLOADED =
  /(^|\/)(app|src|resources)\/(http|controllers?|models|entity|views|services?|jobs|mailers|helpers)\//i;
const TESTS = ['*_{test,spec}.rb', '*Test.php'];

const HANDWRITTEN: Omit<FolderRule, 'means'>[] = [
  // A vendor is also someone who sells, and Laravel keeps a project's own versions of a package's views there.
  {
    names: ['vendor{,s}', 'generated', 'dist'],
    within: '{views,lang,controllers,models,pages,routes,components,features,domain,services,handlers,screens}',
    ignoreCase: true,
    lacking: 'licence',
  },
  {
    names: ['vendor{,s}'],
    ignoreCase: true,
    holding: ['*.go', '{models,apps}.py', 'page.{tsx,jsx}', /^[Vv]endors?[._-]?([Cc]ontroller|[Ss]ervice|[Mm]od[eu]l)/],
  },
  // A screen of the product that is about tests or examples.
  {
    names: ['{test,example,sample,demo}{,s}'],
    within: '{pages,routes,app}',
    holding: ['*.page.{ts,html}', 'page.{tsx,jsx}', '+page.svelte'],
  },
  // Frameworks load these by their place, so no import speaks for them.
  { names: FEATURES, at: [/(^|\/)(app|routes)\//], holding: ['{page,route}.{js,jsx,ts,tsx}', '+{page,server}.*'] },
  { names: FEATURES, ignoreCase: true, at: [AUTOLOADED], holding: ['*.{rb,erb,haml,slim,php,twig}'], lacking: TESTS },
  {
    names: [...FEATURES, 'test_unit', '{integration,system}_test'],
    at: [/(^|\/)lib\/./],
    holding: ['*.{ex,heex,rb}'],
    lacking: TESTS,
  },
  { names: [OUTSIDE], ignoreCase: true, holding: APPLICATION_CODE, lacking: 'licence' },
  { names: [OUTSIDE], ignoreCase: true, beside: ['go.mod', 'tsconfig.json'], lacking: 'licence' },
  {
    names: ['dist', 'build', 'target'],
    holding: ['CMakeLists.txt', 'meson.build', '__init__.py', 'mod.rs', '*.{go,wxs,nsi,iss,spec,desktop,service}'],
    lacking: ['*.{js,map}', 'CMakeCache.txt'],
  },
];

export const provenance: Pack = {
  folders: [
    ...HANDWRITTEN.map((rule): FolderRule => ({ ...rule, means: 'handwritten' })),
    { means: 'vendored', names: ['{,_}vendor', 'vendored', '{third,3rd}{,-,_}party'], ignoreCase: true },
    { means: 'vendored', names: [OUTSIDE], ignoreCase: true, atTop: true },
    { means: 'vendored', names: ['vendors'], within: '{assets,static,public}' },
    { means: 'vendored', names: ['*.{,xc}framework'] },
    {
      means: 'vendored',
      names: ['*'],
      within: OUTSIDE,
      ignoreCase: true,
      holding: 'licence',
      lacking: ['package.json'],
    },
    { means: 'vendored', names: ['*'], within: 'lib{,s,raries}', holding: 'licence', lacking: 'package' },
    { means: 'vendored', names: [/^[a-zA-Z][\w.-]*[-_]v?\d+\.\d+/], holding: 'licence' },
    { means: 'vendored', names: [/^[a-zA-Z][\w.-]*[-@]v?\d+\.\d+\.\d+/], at: [SERVED] },
    { means: 'vendored', names: ['*'], at: [SERVED], holding: 'licence', lacking: 'package' },
    { means: 'generated', names: ['_build', '_site', '__generated__', 'generated'] },
    { means: 'generated', names: ['dist'], beside: ['{package,composer,deno}.json', 'pyproject.toml', 'setup.py'] },
    { means: 'generated', names: ['dist'], beside: 'package', holding: ['*.{js,mjs,cjs,css,html}', 'assets', 'js'] },
    {
      means: 'generated',
      names: ['dist'],
      atTop: true,
      holding: ['*.{js,mjs,cjs,css,html,map,whl}', '{assets,static,js,esm,cjs,umd}'],
    },
    { means: 'test', names: ['*[a-z]Test'], within: 'src', holding: ['{java,kotlin,groovy,scala,resources,projects}'] },
    { means: 'test', names: ['playwright', 'cypress', 'molecule', 'system{-,_}test'], atTop: true },
    // What a generator stamps out is an example of a project, and no part of this one.
    { means: 'example', names: [/^\{\{.*\}\}$/, 'archetype-resources'] },
    {
      means: 'example',
      names: ['{template,scaffold,skeleton,boilerplate}{,[-_]*}'],
      holding: ['package.json'],
      within: '{create-*,generator*}',
    },
    { means: 'example', names: ['*'], within: '{templates,scaffolds,skeletons,boilerplates}', holding: 'package' },
  ],
  buildScripts: [
    '{jest,vitest,karma}[.-]{setup,polyfills}.*',
    'setup{-,.,}{jest,vitest,Jest,Vitest,Tests}.{js,ts,tsx}',
  ],
  copiedLibraries: words(`ace alpine angular axios backbone bootstrap bulma chart ckeditor clipboard codemirror d3
    datatables dayjs dropzone echarts flatpickr font-awesome fontawesome fullcalendar handlebars highcharts highlight
    htmx jquery jszip katex knockout leaflet lodash lunr marked mathjax mermaid modernizr moment normalize plotly
    popper prism purify quill react redoc require select2 socket.io sortable swagger-ui sweetalert2 swiper three
    tinymce underscore vue xterm`),
};
