import { words } from '../../../text/lists.ts';
import type { ComponentKind } from '../findings.ts';
import type { Declared } from './format.ts';

interface Frameworks {
  kind: ComponentKind;
  /** The ecosystems whose dependencies are spelled this way. */
  of: readonly string[];
  /** The more telling first. */
  names: readonly string[];
  /** Compiled in, and so often listed for development only. */
  mayBeBuildTime?: true;
}

const JAVASCRIPT = ['Node.js', 'Deno'];

const FRAMEWORKS: readonly Frameworks[] = [
  { kind: 'app', of: [...JAVASCRIPT, 'Cargo'], names: words('react-native tauri eframe iced') },
  {
    kind: 'web-ui',
    of: JAVASCRIPT,
    names: words('next nuxt @sveltejs/kit @remix-run/react astro gatsby ember-source @docusaurus/core'),
    mayBeBuildTime: true,
  },
  {
    kind: 'server',
    of: JAVASCRIPT,
    names: words(`@nestjs/core @adonisjs/core @apollo/server apollo-server express fastify koa @hapi/hapi hono
      @hono/hono @oak/oak restify elysia sails polka graphql-yoga`),
  },
  {
    kind: 'web-ui',
    of: JAVASCRIPT,
    names: words('@angular/core react-dom vue svelte solid-js preact lit @builder.io/qwik'),
    mayBeBuildTime: true,
  },
  { kind: 'web-ui', of: ['Python'], names: words('streamlit gradio dash nicegui') },
  {
    kind: 'server',
    of: ['Python'],
    names: words('django fastapi flask litestar sanic quart falcon pyramid bottle starlette gunicorn uvicorn'),
  },
  { kind: 'web-ui', of: ['Cargo'], names: words('yew leptos') },
  { kind: 'server', of: ['Cargo'], names: words('axum actix-web rocket warp poem salvo tide') },
  {
    kind: 'server',
    of: ['Go'],
    names: words(`github.com/gin-gonic/gin github.com/labstack/echo github.com/gofiber/fiber github.com/go-chi/chi
      github.com/gorilla/mux github.com/julienschmidt/httprouter github.com/beego/beego`),
  },
  { kind: 'server', of: ['Ruby'], names: words('rails railties sinatra hanami roda grape puma unicorn') },
  {
    kind: 'server',
    of: ['Maven', 'Gradle', 'sbt'],
    names: words(`spring-boot-starter-web spring-boot-starter-webmvc spring-boot-starter-webflux quarkus-rest
      quarkus-rest-jackson quarkus-resteasy quarkus-resteasy-jackson quarkus-resteasy-reactive
      spring-boot-starter-jersey spring-boot-starter-data-rest spring-boot-starter-websocket spring-cloud-config-server
      spring-cloud-starter-gateway spring-cloud-starter-netflix-eureka-server quarkus-vertx-http quarkus-grpc
      micronaut-http-server-netty ktor-server-core
      ktor-server-netty dropwizard-core javalin vertx-web http4s-ember-server akka-http pekko-http`),
  },
  {
    kind: 'server',
    of: ['Composer'],
    names: words('laravel/framework symfony/framework-bundle slim/slim cakephp/cakephp'),
  },
  { kind: 'server', of: ['Mix', 'rebar3'], names: words('phoenix plug_cowboy bandit cowboy') },
  { kind: 'server', of: ['Swift'], names: words('vapor hummingbird') },
  { kind: 'server', of: ['Dart'], names: words('dart_frog serverpod shelf_router shelf') },
];

/** A script that comes with something described as a library or a framework is a convenience, not its purpose. */
function isMainlyLibrary({ isForReuse = false, description = '' }: Declared): boolean {
  const subject = description.split(/\b(?:for|that|which|to|with|using|of|from)\b/i)[0] ?? '';
  return (
    isForReuse &&
    /\b(library|framework|sdk|toolkit|parser|orm)\b/i.test(subject) &&
    !/\b(cli|command[- ]line|tool|test(ing)?)\b/i.test(description)
  );
}

export function kindOf(ecosystem: string, declared: Declared): { kind: ComponentKind; framework?: string } {
  const plain = declared.kind ?? (declared.isProgram && !isMainlyLibrary(declared) ? 'cli' : 'library');
  if (declared.kind || declared.isForReuse) return { kind: plain };
  // A Go module's major version is part of its path.
  const spelled = (names: string[] = []): string[] => names.map((name) => name.toLowerCase().replace(/\/v\d+$/, ''));
  const [runtime, development] = [spelled(declared.runtime), spelled(declared.development)];
  for (const { kind, of, names, mayBeBuildTime } of FRAMEWORKS) {
    if (!of.includes(ecosystem)) continue;
    // Without a way to start it, a build-time framework is only there for tests or documentation.
    const countsAll = mayBeBuildTime && declared.commands?.run !== undefined && !declared.isProgram;
    const framework = names.find((name) => runtime.includes(name) || (countsAll && development.includes(name)));
    if (framework && (kind !== 'web-ui' || !mayBeBuildTime || declared.commands?.run)) return { kind, framework };
  }
  return { kind: plain };
}
