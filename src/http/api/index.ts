import { type Context, Hono } from 'hono';
import { problemOf, problemResponse } from '../problems.ts';
import type { Services } from '../services.ts';
import { bearer, holdsAlready, queryParser } from './request.ts';
import type { Route } from './route.ts';

/** Any site may call the API: it takes bearer tokens and no cookies, so a page can act only with a token it was given. */
export const HEADERS = {
  'Access-Control-Allow-Origin': '*',
  'Access-Control-Expose-Headers': 'ETag, Location, Retry-After, Idempotent-Replayed',
  'Cache-Control': 'no-store',
  'X-Content-Type-Options': 'nosniff',
} as const;

function handlerOf(services: Services, route: Route): (c: Context) => Promise<Response> {
  const parseQuery = route.query && queryParser(route.query);
  return async ({ req, env }) => {
    const headers: Record<string, string> = { ...HEADERS };
    let status = route.status ?? 200;
    try {
      const answer = await route.handle({
        services,
        ledger: services.ledger,
        request: req.raw,
        credential: route.access === 'anyone' ? { kind: 'none' } : bearer(req.raw),
        game: req.param('game')?.toLowerCase() ?? '',
        query: parseQuery?.(req.url) ?? {},
        param: (name) => req.param(name) ?? '',
        header(name, value) {
          headers[name] = value;
        },
        otherwise() {
          status = route.otherStatus?.[0] ?? status;
        },
        aside: env?.aside ?? ((wait) => wait()),
      });
      if (route.headers?.includes('If-None-Match') && holdsAlready(req.raw, Number(headers.ETag?.slice(1, -1)))) {
        return new Response(null, { status: 304, headers });
      }
      const text = typeof answer === 'string';
      headers['Content-Type'] = text ? 'text/plain; charset=utf-8' : 'application/json';
      return new Response(text ? answer : JSON.stringify(answer), { status, headers });
    } catch (error) {
      return problemResponse(problemOf(error, services.log), HEADERS);
    }
  };
}

/** Answers a browser's preflight, and any other method that a path does not have. */
function otherMethods(routes: readonly Route[], path: string): (c: Context) => Response {
  const allow = routes
    .filter((route) => route.path === path)
    .map(({ method }) => method.toUpperCase())
    .join(', ');
  const preflight = {
    ...HEADERS,
    'Access-Control-Allow-Methods': allow,
    'Access-Control-Allow-Headers': 'Authorization, Content-Type, Idempotency-Key, If-Match, If-None-Match',
    'Access-Control-Max-Age': '7200',
  };
  const problem = { status: 405, code: 'method-not-allowed', detail: `This route takes ${allow}.` } as const;
  return ({ req }) =>
    req.method === 'OPTIONS'
      ? new Response(null, { status: 204, headers: preflight })
      : problemResponse(problem, { ...HEADERS, Allow: allow });
}

const honoPath = (path: string): string => path.replace(/\{(\w+)\}/g, ':$1');

export function api(services: Services, routes: readonly Route[]): Hono {
  const app = new Hono();
  for (const route of routes) app.on(route.method, honoPath(route.path), handlerOf(services, route));
  for (const path of new Set(routes.map((route) => route.path))) app.all(honoPath(path), otherMethods(routes, path));
  return app;
}
