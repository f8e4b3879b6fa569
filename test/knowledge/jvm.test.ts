// The JVM, and the other ecosystems of mobile and desktop apps.
import { expect, test } from 'vitest';
import { scanScene } from '../support/scan.ts';
import { Scene } from '../support/scene.ts';

async function projects(files) {
  const { findings } = await scanScene(new Scene(files));
  const shipped = findings.manifests.filter(({ zone, isWrapper }) => zone === 'shipped' && !isWrapper);
  return Object.fromEntries(
    shipped.map(({ path, kind, commands: { build, test, run }, uses }) => [
      path,
      [kind, build, test, run, ...uses].join('|'),
    ]),
  );
}

test('an Android app is known through its catalog and a convention plugin', async () => {
  expect(
    await projects({
      gradlew: '',
      'settings.gradle.kts': 'include(":phone", ":core:glaze-data")',
      'gradle/libs.versions.toml': '[plugins]\nkiln = { id = "kiln.phone" }\nagp = "com.android.library:8"',
      'build-logic/src/main/kotlin/kiln.phone.gradle.kts': 'plugins { id("com.android.application") }',
      'phone/build.gradle.kts': 'plugins { alias(libs.plugins.kiln) }\ndependencies { api(projects.core.glazeData) }',
      'phone/src/test/A.kt': '',
      'core/glaze-data/build.gradle':
        'plugins {\n alias(libs.plugins.agp)\n id "com.android.application" apply false\n}',
    }),
  ).toEqual({
    'phone/build.gradle.kts': 'app|../gradlew assembleDebug|../gradlew test||core/glaze-data/',
    'core/glaze-data/build.gradle': 'library|../../gradlew assembleDebug||',
  });
});

test('a script named after its project counts only when the settings ask for it', async () => {
  const members = { 'core/core.gradle': "plugins { id 'java-library' }", 'core/publish.gradle': '' };
  const settings = "include 'core'\nrootProject.children.each { it.buildFileName = it.name + '.gradle' }";
  expect(await projects({ ...members, 'settings.gradle': settings })).toEqual({
    'core/core.gradle': 'library|gradle build||',
  });
  expect(await projects({ ...members, 'settings.gradle': "include 'core'" })).toEqual({});
});

test('of two Maven modules with a web framework, the one with a program is the server', async () => {
  const module = (name, more = '') =>
    `<project><parent><groupId>a</groupId><artifactId>top</artifactId></parent><artifactId>${name}</artifactId><dependencies><dependency><artifactId>spring-boot-starter-web</artifactId></dependency>${more}</dependencies></project>`;
  expect(
    await projects({
      'pom.xml':
        '<project><artifactId>top</artifactId><packaging>pom</packaging><modules><module>web</module></modules><build><plugins><plugin><artifactId>spring-boot-maven-plugin</artifactId></plugin></plugins></build></project>',
      'core/pom.xml': module('core'),
      'web/pom.xml': module('web', '<dependency><groupId>a</groupId><artifactId>core</artifactId></dependency>'),
      'web/src/main/java/KilnApplication.java': 'class A {\n  public static void main(String[] a) {}\n}',
    }),
  ).toEqual({
    'core/pom.xml': 'library|mvn package||',
    'web/pom.xml': 'server|mvn package -f ../pom.xml -pl :web -am||mvn spring-boot:run',
  });
});

test('a .NET test project is no component, but gives its subject a test command', async () => {
  expect(
    await projects({
      'Kiln.slnx': '<Solution><Project Path="Checks/Core.Tests.csproj"/></Solution>',
      'Checks/Core.Tests.csproj': '<Project Sdk="MSTest.Sdk/3"/>',
      'Core/Core.csproj': '<Project Sdk="Microsoft.NET.Sdk"/>',
      'Jobs/Jobs.csproj':
        '<Project Sdk="Microsoft.NET.Sdk.Worker"><ItemGroup><ProjectReference Include="..\\Core\\Core.csproj"/></ItemGroup></Project>',
      'Phone/Phone.csproj':
        '<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup><OutputType>Exe</OutputType><UseMaui>true</UseMaui></PropertyGroup></Project>',
    }),
  ).toEqual({
    'Core/Core.csproj': 'library|dotnet build|dotnet test ../Checks/Core.Tests.csproj|',
    'Jobs/Jobs.csproj': 'server|dotnet build||dotnet run|Core/',
    'Phone/Phone.csproj': 'app|dotnet build||',
  });
});

test('Xcode, XcodeGen, Tuist and Flutter make apps, and any other project.yml makes nothing', async () => {
  expect(
    await projects({
      'a/Kiln.xcodeproj/project.pbxproj':
        'productName = Kiln;\nproductType = "com.apple.product-type.application";\nSDKROOT = iphoneos;',
      'b/project.yml': 'name: Kiln\ntargets:\n  Kiln: {type: application, platform: iOS}',
      'c/Project.swift': 'import ProjectDescription\nlet p = Project(name: "Kiln", targets: [.target(product: .app)])',
      'd/project.yml': 'targets:\n  - growth',
      'e/pubspec.yaml': 'name: kiln\ndependencies: {flutter: {sdk: flutter}}',
      'e/lib/main.dart': '',
      'e/web/index.html': '',
      'e/ios/Podfile': '',
    }),
  ).toEqual({
    'a/Kiln.xcodeproj': 'app|xcodebuild -project Kiln.xcodeproj -scheme Kiln build||',
    'b/project.yml': 'app|||',
    'c/Project.swift': 'app|tuist build||',
    'e/pubspec.yaml': 'app|||flutter run',
  });
});

test('a Clojure alias is a command only when it starts something', async () => {
  expect(
    await projects({ 'deps.edn': '{:aliases {:test {:extra-paths ["test"]} :run {:main-opts ["-m" "kiln"]}}}' }),
  ).toEqual({ 'deps.edn': 'cli|||clojure -M:run' });
});

test("a stranger's artifact is not taken for the Gradle member of the same name", async () => {
  const { findings } = await scanScene(
    new Scene({
      'settings.gradle': "include ':model', ':parser:media'",
      'model/build.gradle': "dependencies {\n api 'androidx.media:media:1'\n api 'a:okio:1'\n}",
    }),
  );
  expect(findings.manifests.flatMap(({ dependencies }) => dependencies)).toEqual(['okio']);
});
