import type * as z from 'zod';
import { VERSION } from '../proof/entry.ts';
import { invalid } from '../rules/refusal.ts';
import type { Fields } from '../rules/table.ts';
import { RULESETS } from '../rulesets/registry.ts';
import { branchesOf, isObject, type JsonSchema } from './json-schema.ts';
import { BEFORE_CREATION, type GameState } from './state.ts';

/** Crossing from one edition to the next. */

/**
 * The state as edition `v` starts from it. It fills in absent fields and changes no other, so prompts and standing
 * orders stay. Frozen: the fold calls it at the first entry of an edition, and so does every replay across one.
 */
export function lift(state: GameState, v: number = VERSION): GameState {
  if (state.v >= v) return state;
  const whole = { ...BEFORE_CREATION, ...state };
  if (whole.v >= v) return whole;
  const lifted = { ...whole, v, editionSince: state.seq + 1 };
  const ruleset = RULESETS.find(({ id }) => id === state.ruleset);
  if (!ruleset) return lifted;
  return {
    ...lifted,
    // The GM of such a game applies damage by hand.
    houseRules: { applyHarm: 'never', ...ruleset.houseRules.lifted, ...state.houseRules },
    casters: state.casters.map((caster) => ({
      ...caster,
      sheet: { ...ruleset.sheet.lift(caster.sheet), ...caster.sheet },
    })),
  };
}

/** A new sheet, or a new game's house rules, without the fields that edition `v` lacks. */
export const asOf = (v: number, { shape }: z.ZodObject, fields: Fields): Fields =>
  Object.fromEntries(Object.entries(fields).filter(([field]) => (shape[field].meta()?.['x-since'] ?? 1) <= v));

/** Whether a value holds a field or a word that came after edition `v`. */
function isNewerThan(v: number, schema: JsonSchema, value: unknown): boolean {
  if (value === undefined) return false;
  if ((schema['x-since'] ?? 1) > v) return true;
  return branchesOf(schema).some(({ properties = {}, items, 'x-words-since': words = {} }) => {
    if (typeof value === 'string') return Object.hasOwn(words, value) && (words[value] as number) > v;
    if (Array.isArray(value)) return isObject(items) && value.some((item) => isNewerThan(v, items, item));
    return isObject(value) && Object.entries(properties).some(([field, inner]) => isNewerThan(v, inner, value[field]));
  });
}

/** An old edition replays only what its own release could have stored. */
export function requireEdition(v: number, schema: JsonSchema, command: Fields): void {
  if (isNewerThan(v, schema, command)) invalid('body', `holds what edition ${v} does not have`);
}
