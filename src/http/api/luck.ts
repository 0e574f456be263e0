import type { Route } from './route.ts';

export const luckRoutes: Route[] = [];
