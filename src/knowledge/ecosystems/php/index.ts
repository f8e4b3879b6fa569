import { words } from '../../../text/lists.ts';
import { driverRows } from '../../driver-rows.ts';
import type { Pack } from '../../schema.ts';
import { numberedWithSql } from '../../signs.ts';
import { MANIFESTS } from './manifests.ts';

export const php: Pack = {
  manifests: MANIFESTS,
  tools: [
    { name: 'composer', category: 'package-manager' },
    {
      name: 'phpstan',
      category: 'typecheck',
      label: 'PHP checks',
      files: ['phpstan{,_*}{,.dist}.neon{,.dist}'],
      dependencies: ['phpstan/phpstan', '*/larastan'],
    },
    {
      name: 'psalm',
      category: 'typecheck',
      label: 'PHP checks',
      files: ['psalm{,_*}{,.dist}.xml{,.dist}'],
      dependencies: ['vimeo/psalm'],
    },
    {
      name: 'phpcs',
      category: 'lint',
      label: 'PHP checks',
      files: ['{,.}phpcs{,_*}{,.dist}.xml{,.dist}'],
      dependencies: ['*/php_codesniffer', 'wp-coding-standards/wpcs'],
    },
    {
      name: 'php-cs-fixer',
      category: 'format',
      label: 'PHP checks',
      files: ['.php[-_]cs*'],
      sample: '.php-cs-fixer.dist.php',
      dependencies: ['friendsofphp/php-cs-fixer', 'php-cs-fixer/shim'],
    },
    { name: 'pint', category: 'format', files: ['pint.json'], dependencies: ['laravel/pint'] },
    { name: 'ecs', category: 'format', dependencies: ['symplify/easy-coding-standard'] },
    { name: 'rector', category: 'lint', files: ['rector.php'], dependencies: ['rector/rector'] },
    { name: 'phpmd', category: 'lint', files: ['{,.}phpmd.xml{,.dist}'], dependencies: ['phpmd/phpmd'] },
    { name: 'parallel-lint', category: 'lint', dependencies: ['*/php-parallel-lint'] },
    { name: 'deptrac', category: 'lint', files: ['deptrac.{yml,yaml}'], dependencies: ['*/deptrac'] },
    { name: 'grumphp', category: 'lint', files: ['grumphp.yml{,.dist}'], dependencies: ['phpro/grumphp'] },
    { name: 'twig-cs-fixer', category: 'format', dependencies: ['vincentlanglet/twig-cs-fixer'] },
    { name: 'phan', category: 'typecheck', dependencies: ['phan/phan'] },
    { name: 'robo', category: 'task-runner', files: ['RoboFile.php'] },
    { name: 'phing', category: 'task-runner', dependencies: ['phing/phing'] },
  ],
  versionFiles: [{ runtime: 'php', files: ['.php-version'] }],
  drivers: driverRows({
    postgres: 'ext-pgsql ext-pdo_pgsql',
    mysql: 'ext-mysqli ext-pdo_mysql',
    sqlite: 'ext-sqlite3 ext-pdo_sqlite',
    mongodb: 'ext-mongodb mongodb/* doctrine/mongodb-odm*',
    redis: 'ext-redis predis/predis laravel/horizon symfony/redis-messenger',
    memcached: 'ext-memcached',
    rabbitmq: 'php-amqplib/* symfony/amqp-messenger',
    kafka: 'ext-rdkafka',
    mqtt: 'php-mqtt/*',
    elasticsearch: 'elasticsearch/elasticsearch ruflin/elastica',
    meilisearch: 'meilisearch/meilisearch-php',
  }),
  frameworks: [
    {
      kind: 'server',
      names:
        words(`laravel/framework laravel/lumen-framework symfony/framework-bundle slim/slim cakephp/cakephp yiisoft/yii2
      codeigniter4/framework laminas/laminas-mvc mezzio/mezzio nette/application drupal/core-recommended roots/wordpress
      johnpbloch/wordpress hyperf/http-server`),
    },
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
