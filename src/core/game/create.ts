import * as z from 'zod';
import { type Command, VERSION } from '../proof/entry.ts';
import { line, newName } from '../rules/fields.ts';
import { forbid } from '../rules/refusal.ts';
import { RULESETS } from '../rulesets/registry.ts';
import { defaultHouseRules } from './commands/house-rules.ts';
import { type CoreEvent, visibilitySchema } from './events.ts';
import { jsonSchemaOf } from './json-schema.ts';
import { asOf, requireEdition } from './lift.ts';
import { rulesOf } from './rules.ts';
import { validate } from './validate.ts';

export const newGameSchema = z.strictObject({
  name: line(),
  ruleset: z.enum(RULESETS.map(({ id }) => id)),
  houseRules: z.looseObject({}).optional().describe('Those that differ from the ruleset’s defaults.'),
  visibility: visibilitySchema
    .default('unlisted')
    .describe('Unlisted: anyone with a link can read. Private: seats only.'),
  gmName: newName('seat').default('GM').describe('The name of the first GM’s seat.'),
});

const creation = newGameSchema.extend({ type: z.literal('create-game') });

export const creationSchema = (ruleset: string): z.ZodObject =>
  creation.extend({ houseRules: rulesOf({ ruleset }).houseRules.schema.partial().optional() });

/** The events of entry 0. */
export function create(command: Command, seat: number, v: number): CoreEvent[] {
  const { name, ruleset, visibility, gmName, houseRules } = validate(creation, command);
  validate(creationSchema(ruleset), command);
  if (seat !== 1) forbid('gm-only', 'A game is created by seat 1.');
  const rules = rulesOf({ ruleset });
  if (v < VERSION) requireEdition(v, jsonSchemaOf(creationSchema(ruleset)), command);
  const defaults = asOf(v, rules.houseRules.schema, defaultHouseRules(rules.ruleset.houseRules, v));
  return [
    { type: 'game-created', name, ruleset, visibility, houseRules: { ...defaults, ...houseRules } },
    { type: 'seat-added', seat: 1, name: gmName, role: 'gm' },
  ];
}
