import { words } from '../../../text/lists.ts';
import type { Pack } from '../../schema.ts';
import { numberedWithSql } from '../../signs.ts';
import { MANIFESTS } from './manifests.ts';

export const php: Pack = {
  manifests: MANIFESTS,
  tools: [
    { name: 'phpstan', category: 'typecheck', label: 'PHP checks', files: ['phpstan{,_*}{,.dist}.neon{,.dist}'] },
    { name: 'psalm', category: 'typecheck', label: 'PHP checks', files: ['psalm{,_*}{,.dist}.xml{,.dist}'] },
    { name: 'phpcs', category: 'lint', label: 'PHP checks', files: ['{,.}phpcs{,_*}{,.dist}.xml{,.dist}'] },
    {
      name: 'php-cs-fixer',
      category: 'format',
      label: 'PHP checks',
      files: ['.php[-_]cs*'],
      sample: '.php-cs-fixer.dist.php',
    },
  ],
  frameworks: [
    { kind: 'server', names: words('laravel/framework symfony/framework-bundle slim/slim cakephp/cakephp') },
  ],
  languages: [{ name: 'PHP', extensions: ['php'], signs: { inc: /^<\?php/m } }],
  testFiles: ['*[a-z0-9]Test{,s}.php'],
  tests: [
    {
      extensions: ['php'],
      names: /(Test|Cest)\.php$/,
      declares: /\bfunction test|@test\b|#\[Test\]|^(it|test)\(|\bclass \w+Cest\b/m,
      helpers: /TestCase\.php$/,
      frameworks: [
        { name: 'pest', label: 'Pest', sign: /^(it|test|describe)\(/m },
        { name: 'codeception', label: 'Codeception', sign: /\bCodeception\\|\bclass \w+Cest\b/ },
        {
          name: 'phpunit',
          label: 'PHPUnit',
          sign: /\bPHPUnit[\\_]|\bextends \w*TestCase\b/,
          dependency: /phpunit/,
          config: ['phpunit{,.dist}.xml*'],
        },
      ],
    },
  ],
  migrations: [
    { framework: 'Laravel', path: /\/\d{4}_\d\d_\d\d_\w+\.php$/ },
    { framework: 'Doctrine', path: /\/Version\d+\.php$/ },
    { framework: 'Phinx', path: /\.php$/, content: /Phinx\\Migration/ },
    { framework: 'Yii', path: /\/m\d{6}_\d{6}_\w+\.php$/ },
    numberedWithSql('php'),
  ],
  orms: [
    {
      framework: 'Eloquent',
      extensions: ['php'],
      content: /Illuminate\\Database\\Eloquent\\Model;[\s\S]*extends Model\b/,
    },
    { framework: 'Doctrine', extensions: ['php'], content: /^(#\[| \* @)ORM\\Entity\b/m },
  ],
  shell: [
    {
      commands: {
        test: 'phpunit, pest, artisan test',
        lint: 'phpstan',
        serve: 'artisan serve',
        database: 'artisan migrate',
      },
      interpreters: 'php',
      taskRunners: 'composer',
    },
  ],
  communityTags: words('php composer'),
};
