export * from './audit.ts';
export * from './client.ts';
export * from './core.ts';
