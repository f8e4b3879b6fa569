// Frameworks by the names that people use, and the files in which a program starts or declares its routes.
import { words } from '../text/lists.ts';
import type { Pattern } from './names.ts';

export interface EntryRule {
  /** Paths from the package's folder. */
  paths: readonly Pattern[];
  /** What the file's code must hold. */
  sign?: RegExp;
  /** One of the files in its folder. */
  beside?: RegExp;
  /** Routes that are spread over many files are given by their folder. */
  isSpread?: true;
  /** Only an application has it, so it makes a server of what is packaged like a library. */
  showsServer?: true;
  /** It answers requests beside the framework's pages. */
  isBackEnd?: true;
  /** It counts in a library too, if one of the product's servers is built from that. */
  isRoutes?: true;
}

export interface NamedFramework {
  name: string;
  /** Globs, in lower case. */
  dependencies: readonly string[];
  entries: readonly EntryRule[];
  /** It draws pages, and is compiled in, so an application may list it for development only. */
  isInterface?: true;
}

function framework(name: string, dependencies = name, ...entries: EntryRule[]): NamedFramework {
  return { name, dependencies: words(dependencies), entries };
}

const ui = (...given: Parameters<typeof framework>): NamedFramework => ({ ...framework(...given), isInterface: true });
const at = (paths: string, sign?: RegExp): EntryRule => ({ paths: words(paths), sign });
const spread = (paths: string, sign?: RegExp): EntryRule => ({ ...at(paths, sign), isSpread: true });
const backEnd = (paths: string): EntryRule => ({ ...spread(paths), isBackEnd: true });

const JS = '{js,jsx,mjs,cjs,ts,tsx,mts}';
const JVM = '{java,kt,scala,groovy}';
const NODE_ROUTE = /\b(app|router|routes|server|fastify|api)\.(get|post|use|route|register)(<.*>)?\(\s*['"`{]/i;
const nodeServer = (name: string, dependencies: string, start: RegExp): NamedFramework =>
  framework(
    name,
    dependencies,
    at(`{,*/,*/*/}{server,app,index,main}.${JS}`, start),
    at(`{,src/}{,server/}bin/{www,prod,production,start,serve,server}{,.${JS}}`, /\.listen\(/),
    at(`{,src/}{server,backend}/{server,index,main}.${JS}`, /\.listen\(/),
    at(`**/{routes,router}{,/index}.${JS}`, NODE_ROUTE),
    spread(`**/{routes,routers}/*.${JS}`, NODE_ROUTE),
  );
const page = (start: RegExp): EntryRule => at(`{,*/,*/*/}{main,index,app,entry,bootstrap,application}.${JS}`, start);
const pageRoutes = (sign: RegExp): EntryRule => at(`**/{router,routes,Router,Routes,App}{,/index}.${JS}`, sign);
const REMIX_FILES = at(`app/{root,routes,entry.server}.${JS}`);
const pythonServer = (name: string, start: RegExp, routes: RegExp): NamedFramework =>
  framework(
    name,
    name,
    at(`{,*/,*/*/,*/*/*/}{main,app,application,server,api,wsgi,asgi,factory}.py {,src/}*/__init__.py`, start),
    at('{,*/,*/*/}{wsgi,asgi}.py', /\b(app|application)\b/),
    at('**/{routes,router,urls,views,api,main}.py **/{routes,routers}/__init__.py', routes),
    spread('**/{routes,routers,endpoints,views,blueprints}/*.py', routes),
  );
const PHP_FRONT = at('{public,public_html,html,htdocs,web,webroot,www}/{index,app}.php');
const JAX_RS = spread(`**/*{Resource,Endpoint,Controller}.${JVM}`, /^@Path\(/m);
const CONTROLLERS = spread(`**/*{Controller,Resource}.${JVM}`, /^@(Rest)?Controller\b/m);

/** By the id of the ecosystem's pack. */
export const NAMED_FRAMEWORKS: Readonly<Record<string, readonly NamedFramework[]>> = {
  javascript: [
    ui(
      'next',
      'next',
      at(`{,src/}{app/layout,app/*/layout,pages/_app,middleware}.${JS}`, /./),
      backEnd(`{,src/}app/**/route.${JS} {,src/}pages/api/**`),
    ),
    ui('nuxt', 'nuxt', at(`{,app/}app.vue nuxt.config.${JS}`), spread('{,app/}pages/**'), backEnd('server/api/**')),
    ui(
      'sveltekit',
      '@sveltejs/kit',
      at(`src/hooks.server.${JS} src/routes/+layout.svelte`),
      spread('src/routes/**'),
      backEnd(`src/routes/**/+{,page.}server.${JS}`),
    ),
    ui('remix', '@remix-run/{react,node,dev}', REMIX_FILES, backEnd('app/routes/**')),
    ui('react-router', 'react-router{,-dom} @react-router/dev', REMIX_FILES, pageRoutes(/<Route\b|create\w+Router\(/)),
    ui('astro', 'astro', spread('src/pages/**')),
    ui('gatsby', 'gatsby', spread('src/pages/**')),
    ui('ember', 'ember-source', at(`app/{app,router}.${JS}`)),
    ui('angular', '@angular/core', at('src/main.ts **/app{.routes,-routing.module,.routing}.ts')),
    ui('react', 'react{,-dom}', page(/\b(createRoot|hydrateRoot|ReactDOM\.render)\(|\brender\(\s*</)),
    ui('vue', 'vue', page(/\b(createApp|new Vue)\(/), pageRoutes(/\b(createRouter|new (Vue)?Router)\(/)),
    ui('svelte', 'svelte', page(/\bnew App\(|\bmount\(App\b/)),
    ui('solid', 'solid-js', page(/\brender\(/)),
    ui('preact', 'preact', page(/\brender\(/)),
    ui('electron', 'electron', at(`**/{main,index,background}.${JS}`, /\bapp\.(whenReady\(|on\(['"]ready)/)),
    framework('react-native', 'react-native', at(`{index,App}.${JS}`)),
    framework('expo', 'expo', at(`{,src/}app/_layout.${JS}`)),
    framework(
      'nestjs',
      '@nestjs/core',
      at('**/main.ts', /\bNestFactory\b/),
      at('**/app.module.ts'),
      spread('**/*.controller.ts'),
    ),
    framework('adonisjs', '@adonisjs/core', at('{bin/server,server,start/routes}.ts')),
    nodeServer('express', 'express', /\bexpress\(\)/),
    nodeServer('fastify', 'fastify', /\b[Ff]astify\(/),
    nodeServer('koa', 'koa', /\bnew Koa\b/),
    nodeServer('hapi', '@hapi/hapi', /\b[Hh]api\.[Ss]erver\(/),
    nodeServer('hono', '{,@hono/}hono', /\bnew Hono\b/),
    nodeServer('elysia', 'elysia', /\bnew Elysia\b/),
  ],
  python: [
    framework(
      'django',
      'django wagtail',
      at('{,*/}manage.py'),
      { ...at('**/urls.py'), beside: /^(settings|wsgi|asgi)\.py$/ },
      { ...at('{,*/,src/*/}{wsgi,asgi}.py', /DJANGO_SETTINGS_MODULE/), showsServer: true },
      at('**/{wsgi,asgi}.py', /\bget_[wa]sgi_application\(/),
      at('**/urls.py **/urls/__init__.py', /\burlpatterns\b/),
    ),
    pythonServer('flask', /= *\w*Flask\(|^def create_app\(/m, /^@\w+\.(route|get|post)\(|\.add_url_rule\(/m),
    pythonServer('fastapi', /= *(fastapi\.)?FastAPI\(/, /\bAPIRouter\(/),
    pythonServer('litestar', /\bLitestar\(/, /\bRouter\(/),
    pythonServer('sanic', /= *Sanic\(/, /\bBlueprint\(/),
    pythonServer('quart', /= *Quart\(/, /\bBlueprint\(/),
    pythonServer('falcon', /\bfalcon\.(asgi\.)?(App|API)\(/, /\.add_route\(/),
    pythonServer('pyramid', /\bConfigurator\(/, /\.add_route\(/),
    framework('streamlit', 'streamlit', at('{,*/}{app,main,streamlit_app,Home}.py', /^import streamlit\b/m)),
    framework('gradio'),
    framework('qt', 'pyqt{5,6} pyside{2,6}'),
  ],
  ruby: [
    framework('rails', 'rails railties', at('config/routes.rb config/application.rb')),
    framework('sinatra', 'sinatra', at('{,*/,*/*/}{app,*server,web,application}.rb', /Sinatra::|require ['"]sinatra/)),
    framework('hanami', 'hanami', at('config/{routes,app}.rb')),
    framework('roda', 'roda', at('app.rb')),
    framework('grape'),
  ],
  php: [
    framework('laravel', 'laravel/{,lumen-}framework', PHP_FRONT, at('artisan routes/*.php')),
    framework(
      'symfony',
      'symfony/{framework-bundle,symfony}',
      PHP_FRONT,
      at('bin/console {,app/}config/{routes,routing}.{yaml,yml,php,xml}'),
      spread('src/**/*Controller.php', /[[@]Route\(/),
    ),
    framework('slim', 'slim/slim', PHP_FRONT, at('**/routes.php')),
    framework('cakephp', 'cakephp/cakephp', PHP_FRONT, at('config/routes.php')),
    framework('codeigniter', 'codeigniter4/framework', PHP_FRONT, at('app/Config/Routes.php')),
    framework('yii', 'yiisoft/yii2', PHP_FRONT),
    framework('laminas', 'laminas/laminas-mvc', PHP_FRONT),
  ],
  elixir: [framework('phoenix', 'phoenix', at('lib/**/router.ex'), at('lib/**/endpoint.ex', /Phoenix\.Endpoint/))],
  jvm: [
    framework('spring-boot', 'spring-boot{,-starter*}', CONTROLLERS),
    framework('quarkus', 'quarkus-*', JAX_RS),
    framework('micronaut', 'micronaut-{http-server*,runtime}', CONTROLLERS),
    framework('dropwizard', 'dropwizard-core', JAX_RS),
    framework('jersey', 'jersey-{server,container-*}', JAX_RS),
    framework('ktor', 'ktor-server-*', at('**/*{Routing,Routes,Application}.kt', /\brouting \{|\bfun Route\./)),
    framework('play', 'play', at('conf/routes')),
    framework('vertx', 'vertx-{core,web}'),
    framework('javalin'),
    framework('scalatra', 'scalatra{,-javax,-jakarta}', at('**/ScalatraBootstrap.scala')),
    framework('http4s', 'http4s-*-server'),
    framework('javafx', 'javafx-{controls,fxml}'),
    framework(
      'android',
      '',
      at('src/main/AndroidManifest.xml', /\.LAUNCHER\b/),
      at('src/main/**/MainActivity.{java,kt}'),
    ),
  ],
  dotnet: [
    framework('aspnetcore', '', at('Startup.{cs,fs}'), spread('**/*Controller.cs')),
    framework('blazor', 'microsoft.aspnetcore.components.webassembly', at('{,*/}{App,Routes}.razor')),
    framework('avalonia', 'avalonia{,.desktop}', at('App.axaml.cs')),
    framework('maui', 'microsoft.maui.controls', at('MauiProgram.cs')),
  ],
  go: [
    framework('gin', 'github.com/gin-gonic/gin'),
    framework('echo', 'github.com/labstack/echo'),
    framework('chi', 'github.com/go-chi/chi'),
    framework('fiber', 'github.com/gofiber/fiber'),
    framework('gorilla-mux', 'github.com/gorilla/mux'),
    framework('beego', 'github.com/beego/beego'),
    framework('cobra', 'github.com/spf13/cobra'),
    framework('wails', 'github.com/wailsapp/wails'),
    framework('fyne', 'fyne.io/fyne'),
  ],
  rust: words('actix-web axum rocket warp poem salvo tauri leptos yew dioxus iced bevy').map((name) => framework(name)),
  dart: [framework('flutter', 'flutter', at('lib/main.dart'))],
  swift: [framework('vapor', 'vapor', at('Sources/*/routes.swift')), framework('hummingbird')],
};

/** What holds for any program of an ecosystem, beside the files that its manifest names. */
export const PROGRAM_ENTRIES: Readonly<Record<string, readonly EntryRule[]>> = {
  go: [
    at(
      '**/{route,routes,router,routers,routing,server,api,web,http,handler,handlers}.go',
      /\.(Handle(Func)?|GET|POST|Get|Post|Group|Route|Mount)\("([A-Z]+ )?\//,
    ),
  ],
  rust: [
    {
      ...at('src/**/{routes,router,server,app,api,lib}{,/mod}.rs', /\.route\(\s*"\/|\broutes!\[|\bweb::scope\(/),
      isRoutes: true,
    },
  ],
  python: [at('{,*/,src/*/}__main__.py'), at('{,src/}{main,app,run,cli,*server}.py', /^if __name__ ==/m)],
  ruby: [at('config.ru exe/*')],
  php: [
    PHP_FRONT,
    at('index.php'),
    // Many an `index.php` is empty, and only keeps its folder from being listed.
    at(
      '*/index.php */*/index.php',
      /^\s*(require|include)(_once)?\b.*(autoload|bootstrap|constants|init|common)\w*\.php/m,
    ),
    at('**/{routes,Routes,Route*Provider}.php', /(->|::)(addRoute|get|post|map)\(\s*['"]/),
  ],
  elixir: [at('lib/**/application.ex lib/*.ex', /^\s*use Application\b/m)],
  erlang: [at('src/*_app.erl')],
  jvm: [
    at(
      `**/{*Application,*App,*Main,*Server,*Launcher,*Cli,main}.${JVM}`,
      /^[ \t]*((public )?static void|(suspend )?fun|def) main\s*\(|^object \w+ extends (IO|ZIO)?App|^@main\b/m,
    ),
    { ...at('src/main/webapp/WEB-INF/web.xml'), showsServer: true },
  ],
  dotnet: [
    at('{,*/}Program.{cs,fs,vb} App.xaml.cs'),
    at('{*App,*Application,*Main,*Program,EntryPoint}.cs', /\bstatic (async )?[\w<>]+ Main\(/),
  ],
  dart: [at('bin/*.dart')],
  swift: [at('**/main.swift'), at('**/{*App,AppDelegate,entrypoint}.swift', /^@(main|UIApplicationMain)\b/m)],
  haskell: [at('{,app/,exe/,src/}Main.hs')],
  zig: [at('src/main.zig')],
};

/** A C program's entry is named `main`, or after the program or its folder. */
export function nativeEntry(names: readonly string[]): EntryRule {
  const stems = ['main', ...names.filter((name) => /^[\w-]+$/.test(name))].join(',');
  return {
    paths: [`{,*/,*/*/}{${stems},server,daemon,cli}.{c,cc,cpp,cxx}`],
    sign: /^(int\s+)?(w?main|\w*WinMain)\s*\(/m,
  };
}
