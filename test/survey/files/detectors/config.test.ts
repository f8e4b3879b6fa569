import { expect, test } from 'vitest';
import { emptyFiles, scanScene } from '../../../support/scan.ts';
import { Scene } from '../../../support/scene.ts';

test('lists configuration under its many spellings, and no look-alike', async () => {
  const expected = {
    '.circleci/config.yml': 'ci',
    '.env': 'env',
    '.env.example': 'env',
    '.eslintrc.cjs': 'lint',
    '.github/workflows/ci.yaml': 'ci',
    'Dockerfile.dev': 'build',
    Jenkinsfile: 'ci',
    'api.dockerfile': 'build',
    'compose.prod.yaml': 'build',
    'config/': 'env',
    'engine/Makefile': 'build',
    'tailwind.config.js': 'env',
  };
  const others = [
    'config/app.yml',
    'dockerfile.go',
    '.github/labeler.yml',
    'testdata/Dockerfile',
    'src/app/app.config.ts',
    'engine/parts/Makefile',
    'vendor/Makefile',
  ];
  const paths = [...Object.keys(expected).filter((path) => !path.endsWith('/')), ...others];
  const { findings } = await scanScene(new Scene(emptyFiles(paths)).write({ '.gitignore': '.env' }));
  expect(Object.fromEntries(findings.config.map(({ path, category }) => [path, category]))).toEqual(expected);
});

test('finds pipelines and container files under free names, even when a tool wrote them', async () => {
  const scene = new Scene({
    '.gitattributes': '.github/workflows/all.yml linguist-generated',
    '.github/workflows/all.yml': '',
    'api-Dockerfile': '',
    'ci.yml': 'trigger: [main]\nsteps: []\n',
    'deploy.gitlab-ci.yml': '',
    'dev.docker-compose.yml': '',
    'release.yml': 'steps: [tag, announce]\n',
  });
  expect((await scanScene(scene)).findings.config.map(({ path, purpose }) => [path, purpose])).toEqual([
    ['.github/workflows/all.yml', 'GitHub Actions workflow'],
    ['api-Dockerfile', 'Container image'],
    ['ci.yml', 'Azure Pipelines'],
    ['deploy.gitlab-ci.yml', 'GitLab CI'],
    ['dev.docker-compose.yml', 'Compose services'],
  ]);
});
