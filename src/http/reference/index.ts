import { Hono } from 'hono';
import type { Services } from '../services.ts';

export function reference(_services: Services): Hono {
  return new Hono();
}
