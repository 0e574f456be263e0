import * as z from 'zod';
import { asStored } from '../proof/bytes.ts';
import type { Command } from '../proof/entry.ts';
import { line } from '../rules/fields.ts';
import { forbid } from '../rules/refusal.ts';
import { RULESETS } from '../rules/registry.ts';
import type { Fields } from '../rules/table.ts';
import { type CoreEvent, visibilitySchema } from './events.ts';
import { jsonSchemaOf } from './json-schema.ts';
import { asBody } from './prepare.ts';
import { rulebookOf } from './rulebook.ts';
import { tidy } from './tidy.ts';
import { validate } from './validate.ts';

export const newGameSchema = z.strictObject({
  name: line(),
  ruleset: z.enum(RULESETS.map(({ id }) => id)),
  houseRules: z.looseObject({}).optional().describe('Those that differ from the ruleset’s defaults.'),
  visibility: visibilitySchema
    .default('unlisted')
    .describe('Unlisted: anyone with a link can read. Private: seats only.'),
  gmName: line().default('GM').describe('The name of the first GM’s seat.'),
});

const creation = newGameSchema.extend({ type: z.literal('create-game') });

const schemaFor = (ruleset: string): z.ZodObject =>
  creation.extend({ houseRules: rulebookOf(ruleset).houseRules.schema.partial().optional() });

const tidied = (schema: z.ZodObject, fields: Fields): Fields => validate(schema, tidy(jsonSchemaOf(schema), fields));

/** The command of entry 0, from a request to create a game. Throws a `Refusal`. */
export function prepareCreation(body: unknown): Command {
  const request = tidied(newGameSchema, asBody(body));
  return asStored(tidied(schemaFor(request.ruleset as string), { ...request, type: 'create-game' }) as Command);
}

/** The events of entry 0. */
export function create(command: Command, seat: number): CoreEvent[] {
  const { name, ruleset, visibility, gmName, houseRules } = validate(creation, command);
  validate(schemaFor(ruleset), command);
  if (seat !== 1) forbid('gm-only', 'A game is created by seat 1.');
  const { defaults } = rulebookOf(ruleset).houseRules;
  return [
    { type: 'game-created', name, ruleset, visibility, houseRules: { ...defaults, ...houseRules } },
    { type: 'seat-added', seat: 1, name: gmName, role: 'gm' },
  ];
}
