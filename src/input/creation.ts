import type * as z from 'zod';
import { creationSchema, newGameSchema, rulesChosen } from '../core/game/create.ts';
import { jsonSchemaOf } from '../core/game/json-schema.ts';
import { validate } from '../core/game/validate.ts';
import { asStored } from '../core/proof/bytes.ts';
import type { Command } from '../core/proof/entry.ts';
import type { Fields } from '../core/rules/table.ts';
import { asBody } from './prepare.ts';
import { withStoredBook } from './rulebook/read.ts';
import { tidy } from './tidy.ts';

const tidied = (schema: z.ZodObject, fields: Fields): Fields => validate(schema, tidy(jsonSchemaOf(schema), fields));

/** The command of entry 0, from a request to create a game. Throws a `Refusal`. */
export function prepareCreation(body: unknown): Command {
  const request = tidied(newGameSchema, withStoredBook(asBody(body)));
  return asStored(
    tidied(creationSchema(rulesChosen(request as z.infer<typeof newGameSchema>)), {
      ...request,
      type: 'create-game',
    }) as Command,
  );
}
