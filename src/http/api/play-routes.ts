import { commandRoutes } from './commands.ts';
import { entryRoutes } from './entries.ts';
import { gameRoutes } from './games.ts';
import { postRoutes } from './posts.ts';
import { proofRoutes } from './proofs.ts';
import type { Route } from './route.ts';
import { serviceRoutes } from './service.ts';

/** The routes that the app has from its start: all that playing and verifying a game need. */
export const playRoutes: readonly Route[] = [
  ...serviceRoutes,
  ...gameRoutes,
  ...commandRoutes,
  ...postRoutes,
  ...entryRoutes,
  ...proofRoutes,
];
