import { expect, test } from 'vitest';
import { Scene } from '../../support/scene.ts';
import { sessionIn } from '../../support/session.ts';

const pom = (url) =>
  `<project><groupId>org.acme</groupId><artifactId>kiln</artifactId><distributionManagement><repository><url>${url}</url></repository></distributionManagement></project>`;
const gradle = (url) =>
  `plugins { id 'java-library' }\ngroup = 'org.acme'\npublishing { repositories { maven { url = uri("${url}") } } }`;
const PROJECTS = {
  npm: (registry) => ({ 'package.json': { name: 'kiln', publishConfig: { registry } } }),
  'a scope of npm': (url) => ({ 'package.json': { name: '@acme/kiln', publishConfig: { '@acme:registry': url } } }),
  uv: (url) => ({
    'pyproject.toml': `[project]\nname = "kiln"\n[build-system]\nrequires = []\n[[tool.uv.index]]\npublish-url = "${url}"`,
  }),
  Maven: (url) => ({ 'pom.xml': pom(url) }),
  Gradle: (url) => ({ 'build.gradle': gradle(url), 'settings.gradle': "rootProject.name = 'kiln'" }),
  NuGet: (url) => ({
    'Kiln.csproj': '<Project Sdk="Microsoft.NET.Sdk"></Project>',
    'nuget.config': `<configuration><config><add key="defaultPushSource" value="${url}" /></config></configuration>`,
  }),
};

async function packagesOf(files) {
  const session = sessionIn(new Scene(files));
  await session.runUnattended();
  return session.assessed.assessment.product.packages;
}

test.each(Object.entries(PROJECTS))('what %s sends to a private registry is not looked up', async (_, project) => {
  expect(await packagesOf(project('https://packages.corp.example.test/'))).toEqual([]);
  expect(await packagesOf(project('https://oss.sonatype.org/staging/'))).toHaveLength(1);
});
