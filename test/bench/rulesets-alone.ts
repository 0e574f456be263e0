export { RULESETS } from '../../src/core/rulesets/registry.ts';
export * from './libraries-alone.ts';
