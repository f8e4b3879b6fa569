import * as z from 'zod/mini';
import { at } from '../text/loose-data.ts';
import type { Product } from './product/product.ts';
import type { RunningServices } from './runtime/services.ts';
import type { Survey } from './survey.ts';
import type { PublicRecord } from './web/public-record.ts';

// Only as much is checked as later steps rely on, since the file may come from any release.
const text = z.string();
const containers = z.array(z.looseObject({ name: text, state: text, ports: z.array(z.number()) }));
const ended = z.enum(['done', 'partial']);
const lookedUp = z.object({
  phases: z.object({ web: ended }),
  publicInformation: z.array(z.looseObject({ category: text, source: text, status: text, url: z.optional(text) })),
});
const observed = z.object({
  phases: z.object({ services: ended }),
  services: z.object({
    listening: z.array(z.looseObject({ port: z.number(), service: text, state: text, url: z.optional(z.url()) })),
    processes: z.array(z.object({ pid: z.number(), program: text })),
    containers: z.looseObject({ running: containers, stopped: containers }),
  }),
});

/** A survey of the files alone, with what a saved inventory learnt from the web and from running services. */
export function withSavedWebAndServices(survey: Survey, saved: unknown, product: Product): Survey {
  const web = at(saved, 'target', 'name') === product.name ? lookedUp.safeParse(saved).data : undefined;
  const runtime = observed.safeParse(saved).data;
  return {
    ...survey,
    phases: { ...survey.phases, ...web?.phases, ...runtime?.phases },
    lookUp: web && { asked: product, records: web.publicInformation as PublicRecord[] },
    services: runtime && ({ ...runtime.services, unknown: [] } as unknown as RunningServices),
  };
}
