import { Hono } from 'hono';
import { api } from '../http/api/index.ts';
import { failureOf, problemResponse } from '../http/problems.ts';
import type { Services } from '../http/services.ts';

/** Answers as the whole app does, but loads the pages, the reference and Discord only when a request is for them. */
export function apiFirst(services: Services): Hono {
  let whole: Hono | undefined;
  return new Hono({ strict: false })
    .route('/', api(services))
    .notFound(async ({ req }) => {
      whole ??= (await import('../http/app.ts')).createApp(services);
      return whole.fetch(req.raw);
    })
    .onError((error) => problemResponse(failureOf(error, services.log)));
}
