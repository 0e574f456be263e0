import { Hono } from 'hono';
import { Problem } from '../../ledger/problem.ts';
import type { Services } from '../services.ts';
import { assets } from './assets.ts';
import { entriesJson } from './entries-json.ts';
import { errorPage } from './error-page.tsx';
import { luckPages } from './luck/index.tsx';
import { rollPages } from './roll/index.tsx';

const SECTIONS = [rollPages, luckPages, entriesJson];

export function pages(services: Services): Hono {
  const app = new Hono();
  app.route('/', assets(services.assets));
  for (const section of SECTIONS) app.route('/', section(services));
  app.all('/g/:game/*', () => {
    throw new Problem(404, 'route-not-found', 'There is no such page.');
  });
  return app.onError((error, c) => errorPage(services, c, error));
}
