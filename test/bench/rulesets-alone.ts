export { RULESETS } from '../../src/rules/registry.ts';
export * from './libraries-alone.ts';
