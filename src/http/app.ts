import { type Handler, Hono } from 'hono';
import { api } from './api/index.ts';
import { playRoutes } from './api/play-routes.ts';
import { problemOf, problemResponse } from './problems.ts';
import type { Services } from './services.ts';

type Door = (services: Services) => Promise<Hono>;

/** These are loaded at their first request, so that a cold start pays only for the door that it came through. */
const DOORS: readonly (readonly [paths: string[], Door])[] = [
  [['/v1/games/:game/luck'], async (services) => api(services, (await import('./api/luck.ts')).luckRoutes)],
  [
    ['/v1/games/:game/webhooks/*'],
    async (services) => api(services, (await import('./api/webhooks.ts')).webhookRoutes),
  ],
  [['/openapi.json', '/docs'], async (services) => (await import('./reference/index.ts')).reference(services)],
  [['/discord/*'], async (services) => (await import('./discord/index.ts')).discord(services)],
  [['*'], async (services) => (await import('./pages/index.ts')).pages(services)],
];

function served(services: Services, routes: Hono): Hono {
  return new Hono({ strict: false })
    .route('/', routes)
    .notFound(() => problemResponse({ status: 404, code: 'route-not-found', detail: 'Nothing is here. See /docs.' }))
    .onError((error) => problemResponse(problemOf(error, services.log)));
}

function lazily(services: Services, door: Door): Handler {
  let app: Hono | undefined;
  return async ({ req }) => {
    app ??= served(services, await door(services));
    return app.fetch(req.raw);
  };
}

/** Every front door. The same app serves locally and on Lambda. */
export function createApp(services: Services): Hono {
  const app = served(services, api(services, playRoutes));
  for (const [paths, door] of DOORS) {
    const handler = lazily(services, door);
    for (const path of paths) app.all(path, handler);
  }
  return app;
}
