import { words } from '../../../text/lists.ts';
import { driverRows } from '../../driver-rows.ts';
import type { Pack } from '../../schema.ts';
import { numberedWithSql } from '../../signs.ts';
import { MANIFESTS } from './manifests.ts';
import { FRAMEWORKS } from './project.ts';
import { TOOLS } from './tools.ts';

export const python: Pack = {
  manifests: MANIFESTS,
  tools: TOOLS,
  versionFiles: [
    { runtime: 'python', files: ['.python-version'] },
    { runtime: 'python', files: ['runtime.txt'], version: /^python-(\S+)/m },
  ],
  drivers: driverRows({
    postgres: 'psycopg psycopg-* psycopg2 psycopg2-* asyncpg pg8000 aiopg',
    mysql: 'mysqlclient pymysql aiomysql asyncmy mysql-connector-python mariadb',
    sqlite: 'aiosqlite apsw sqlite-utils',
    sqlserver: 'pymssql mssql-django',
    oracle: 'oracledb cx-oracle',
    mongodb: 'pymongo motor mongoengine beanie',
    redis: 'redis valkey aioredis django-redis channels-redis rq django-rq arq',
    memcached: 'pymemcache pylibmc python-memcached',
    rabbitmq: 'pika aio-pika',
    kafka: 'kafka-python confluent-kafka aiokafka',
    nats: 'nats-py',
    mqtt: 'paho-mqtt aiomqtt',
    elasticsearch: 'elasticsearch elasticsearch-dsl',
    opensearch: 'opensearch-py',
    clickhouse: 'clickhouse-driver clickhouse-connect',
    cassandra: 'cassandra-driver',
    neo4j: 'neo4j',
    influxdb: 'influxdb influxdb-client',
    qdrant: 'qdrant-client',
    etcd: 'etcd3',
  }),
  frameworks: FRAMEWORKS,
  folders: [
    { means: 'dependencies', names: ['site-packages', '__pypackages__', '.venv', '.tox', '.nox'] },
    { means: 'cache', names: ['__pycache__', '.{mypy,pytest,ruff}_cache', '?*.egg-info'] },
    { means: 'generated', names: ['build'], beside: ['setup.py'] },
  ],
  environmentMarks: ['pyvenv.cfg', 'conda-meta'],
  generatedFiles: ['*_pb2{,_grpc}.{py,pyi}'],
  testFiles: ['test_*.py', 'conftest.py', 'tests.py'],
  buildScripts: ['noxfile.py'],
  buildScriptsAtTop: ['setup.py'],
  topMarks: ['pyproject.toml', 'setup.cfg'],
  tests: [
    {
      extensions: ['py'],
      names: /^(e2e_)?test_|_tests?\.py$|^tests\.py$/,
      declares: /^[ \t]*(async )?def test|^class \w+\(.*TestCase\b/m,
      helpers: /^(conftest|utils?|helpers?|factories|fixtures|testcases?)\.py$/,
      frameworks: [
        { name: 'playwright', label: 'Playwright', sign: /^(import|from) playwright\b/m, drivesBrowser: true },
        {
          name: 'pytest',
          sign: /^[ \t]*(import|from) pytest\b/m,
          dependency: /^pytest(-|$)/,
          config: ['pytest.ini', 'conftest.py'],
        },
        { name: 'nose2', sign: /^[ \t]*(import|from) nose2\b/m, dependency: /^nose2$/, config: ['nose2.cfg'] },
        {
          name: 'unittest',
          collectedBy: 'pytest',
          sign: /^[ \t]*class \w+\(.*TestCase\b|\bunittest\.main\(|\bself\.assert(Equal|True|Raises)\(/m,
        },
        // Neither unittest nor Django collects a test that is outside a class.
        { name: 'pytest', sign: /^(async )?def test|^class Test\w*:/m },
      ],
    },
  ],
  listenCalls: [
    {
      extensions: ['py'],
      comments: 'python',
      call: /\b(uvicorn\.run|web\.run_app|serve_forever|add_insecure_port)\(|\bapp\.run\([^)]*\b(host|port|debug)\s*=/,
      program: /^if __name__|^[\w.]+\.(run|run_app|serve_forever)\(/m,
      ports: [
        /\.run(?:_app)?\([^)]*\bport\s*=\s*(\d{2,5})\b/g,
        /Server\(\([^,)]*,\s*(\d{2,5})\)/g,
        /["']PORT["'],\s*["']?(\d{2,5})\b/g,
      ],
    },
  ],
  migrations: [
    { framework: 'Alembic', path: /\.py$/, content: /^(down_revision\b|from alembic import op)/m },
    { framework: 'Django', path: /\/\d{4}_\w+\.py$/ },
    numberedWithSql('py'),
  ],
  orms: [
    { framework: 'Django', extensions: ['py'], content: /^class \w+\(.*\bmodels\.Model\b/m },
    { framework: 'SQLModel', extensions: ['py'], content: /^class \w+\(.*\btable=True/m },
    { framework: 'SQLAlchemy', extensions: ['py'], content: /^ {4}__tablename__\b|^class \w+\(.*\bdb\.Model\b/m },
  ],
  shell: [
    {
      commands: {
        test: 'pytest, unittest, tox, nox, manage.py test',
        lint: 'ruff check, ruff, flake8, pylint, mypy, pyright',
        format: 'black, isort, ruff format',
        build: 'uv build',
        install: 'pip install, uv sync, uv add, uv pip install, poetry install',
        serve: 'uvicorn, flask run, manage.py runserver',
        database: 'alembic upgrade, alembic revision, manage.py migrate, manage.py makemigrations',
      },
      wrappers: {
        uvx: '--from --with --python',
        'uv run': '--with --python -p --project --directory --extra --group --package --env-file',
        'poetry run': '',
        'pipenv run': '',
        'pdm run': '',
        'pipx run': '--spec',
      },
      interpreters: 'python',
      listedOnly: 'pip uv',
      tellingFlags: { 'ruff check': '--fix' },
      aliases: { pip3: 'pip', 'py.test': 'pytest' },
    },
  ],
  communityTags: words('python python3x pip'),
};
