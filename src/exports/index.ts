export * from './audit.ts';
export * from './client.ts';
// The client's is this one with its ruleset filled in.
export type { GameView } from './core.ts';
export * from './core.ts';
