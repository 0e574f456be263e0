import { commandRoutes } from './commands.ts';
import { entryRoutes } from './entries.ts';
import { gameRoutes } from './games.ts';
import { luckRoutes } from './luck.ts';
import { proofRoutes } from './proofs.ts';
import type { Route } from './route.ts';
import { serviceRoutes } from './service.ts';
import { webhookRoutes } from './webhooks.ts';

export const ROUTES: readonly Route[] = [
  ...serviceRoutes,
  ...gameRoutes,
  ...commandRoutes,
  ...entryRoutes,
  ...proofRoutes,
  ...luckRoutes,
  ...webhookRoutes,
];
