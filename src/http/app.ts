import { Hono } from 'hono';
import { api } from './api/index.ts';
import { discord } from './discord/index.ts';
import { pages } from './pages/index.ts';
import { failureOf, problemResponse } from './problems.ts';
import { reference } from './reference/index.ts';
import type { Services } from './services.ts';

/** Every front door. The same app serves locally and on Lambda. */
export function createApp(services: Services): Hono {
  const app = new Hono({ strict: false });
  for (const frontDoor of [api, reference, discord, pages]) app.route('/', frontDoor(services));
  app.notFound(() => problemResponse({ status: 404, code: 'route-not-found', detail: 'Nothing is here. See /docs.' }));
  app.onError((error) => problemResponse(failureOf(error, services.log)));
  return app;
}
