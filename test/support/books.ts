import { RULESETS } from '../../src/core/rulesets/registry.ts';

/** The rulebook of a test's game unless it says otherwise: none, or that of the ruleset's sample. */
export const usualBook = (ruleset) => RULESETS.find(({ id }) => id === ruleset)?.sample.rulebook;
