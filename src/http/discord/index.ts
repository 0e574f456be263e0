import { Hono } from 'hono';
import type { Services } from '../services.ts';

export function discord(_services: Services): Hono {
  return new Hono();
}
