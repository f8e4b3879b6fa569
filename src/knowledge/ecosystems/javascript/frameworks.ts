import { words } from '../../../text/lists.ts';
import type { Frameworks } from '../../schema.ts';

export const FRAMEWORKS: readonly Frameworks[] = [
  { kind: 'app', names: words('react-native expo @nativescript/core @capacitor/android @capacitor/ios') },
  {
    kind: 'web-ui',
    names: words(`next nuxt @sveltejs/kit @remix-run/react @react-router/dev @tanstack/react-start @solidjs/start astro
      gatsby ember-source @docusaurus/core @angular/core`),
    mayBeBuildTime: true,
    renderOnServer: words('next nuxt @remix-run/react @tanstack/react-start @solidjs/start'),
  },
  {
    kind: 'server',
    names: words(`@nestjs/core @adonisjs/core @apollo/server apollo-server express fastify koa @hapi/hapi hono
      @hono/hono @oak/oak restify elysia sails polka graphql-yoga @strapi/strapi @feathersjs/feathers @loopback/rest
      @keystone-6/core @medusajs/medusa egg`),
  },
  {
    kind: 'web-ui',
    names: words('react-dom vue svelte solid-js preact lit @builder.io/qwik vitepress @11ty/eleventy'),
    mayBeBuildTime: true,
  },
];

export function frameworkAmong(runtime: readonly string[], all: readonly string[]): Frameworks | undefined {
  return FRAMEWORKS.find(({ names, mayBeBuildTime }) =>
    names.some((name) => (mayBeBuildTime ? all : runtime).includes(name)),
  );
}
