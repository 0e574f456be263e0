export * from './audit.ts';
export * from './client.ts';
export * from './core.ts';
// The client's is this one with its ruleset filled in.
export type { GameView } from './core.ts';
