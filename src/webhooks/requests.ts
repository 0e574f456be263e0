import * as z from 'zod';
import { jsonSchemaOf } from '../core/game/json-schema.ts';
import { rulesOf } from '../core/game/rules.ts';
import type { GameState } from '../core/game/state.ts';
import { validate } from '../core/game/validate.ts';
import { invalid } from '../core/rules/refusal.ts';
import { nearest } from '../input/names.ts';
import { asBody } from '../input/prepare.ts';
import { tidy, wordAmong } from '../input/tidy.ts';
import { checkUrl, isDiscordUrl } from './address.ts';
import { type Endpoint, formatSchema } from './endpoints.ts';

/** What may be asked of webhooks, as typed and as meant. */

const urlField = z.string().max(2000).describe('An https URL at a public address.');
const acceptRedirects = z
  .boolean()
  .optional()
  .describe('Count a redirect as delivered, as Google Apps Script needs. It is never followed.');

export const addRequest = z.strictObject({
  url: urlField,
  format: formatSchema.optional().describe('By default `discord` for a Discord webhook’s URL, and else `standard`.'),
  types: z.array(z.string().max(80)).min(1).max(100).optional().describe('Only entries with these types of command.'),
  acceptRedirects,
});

export const changeRequest = z.strictObject({ url: urlField.optional(), acceptRedirects });

export const rotateRequest = z.strictObject({
  overlapHours: z.int().min(0).max(168).default(24).describe('How long the old secret still signs. 0 ends it at once.'),
});

export const resendRequest = z.strictObject({ from: z.int().min(0).describe('The next entry to send.') });

export const emptyRequest = z.strictObject({});

export const parse = <Z extends z.ZodObject>(schema: Z, body: unknown): z.infer<Z> =>
  validate(schema, tidy(jsonSchemaOf(schema), asBody(body)));

function commandType(state: GameState, typed: string): string {
  const known = [...rulesOf(state).recorded.keys()];
  const found = wordAmong(known, typed);
  if (found) return found;
  const near = nearest(
    known.map((name) => ({ id: name, name })),
    typed,
    3,
  ).map(({ name }) => name);
  return invalid('types', `a ${state.ruleset} game has no command “${typed}”. Nearest: ${near.join(', ')}`);
}

const formatFor = (url: URL): Endpoint['format'] => (isDiscordUrl(url) ? 'discord' : 'standard');

export function parseAdd(
  state: GameState,
  body: unknown,
  allowPrivate: boolean,
): Pick<Endpoint, 'url' | 'format' | 'types' | 'acceptRedirects'> {
  const request = parse(addRequest, body);
  const url = checkUrl(request.url, allowPrivate);
  const format = request.format ?? formatFor(url);
  if (format === 'standard' && isDiscordUrl(url)) invalid('format', 'must be discord for a Discord webhook’s URL');
  const types = request.types && [...new Set(request.types.map((typed) => commandType(state, typed)))];
  return { url: url.href, format, types, acceptRedirects: request.acceptRedirects };
}

export function parseChange(body: unknown, allowPrivate: boolean): { url?: URL; acceptRedirects?: boolean } {
  const { url, acceptRedirects } = parse(changeRequest, body);
  if (url === undefined && acceptRedirects === undefined)
    invalid('url', 'is required, unless acceptRedirects is given');
  return { url: url === undefined ? undefined : checkUrl(url, allowPrivate), acceptRedirects };
}

/** A format that was chosen stays, unless the URL moves to Discord or away from it. */
export const formatAfterMove = (format: Endpoint['format'], from: URL, to: URL): Endpoint['format'] =>
  formatFor(from) === formatFor(to) ? format : formatFor(to);
