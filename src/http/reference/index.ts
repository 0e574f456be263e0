import { Hono } from 'hono';
import { pageResponse } from '../pages/layout.tsx';
import type { Services } from '../services.ts';
import { openApiDocument } from './openapi.ts';
import { referencePage } from './page.tsx';

export function reference(services: Services): Hono {
  const { publicUrl } = services.ledger;
  return new Hono()
    .get('/openapi.json', (c) =>
      c.json({ ...openApiDocument(), servers: [{ url: publicUrl }] }, 200, { 'Access-Control-Allow-Origin': '*' }),
    )
    .get('/docs', () => pageResponse(services, referencePage(publicUrl)));
}
