import type * as z from 'zod';
import { type JsonSchema, jsonSchemaOf } from '../../core/game/json-schema.ts';
import { validate } from '../../core/game/validate.ts';
import { invalid } from '../../core/rules/refusal.ts';
import { wordAmong } from '../../input/tidy.ts';
import { type Credential, credentialOf } from '../../ledger/access.ts';
import { Problem } from '../../ledger/problem.ts';

/** Headers, path and query as typed values. */

export const bearerToken = ({ headers }: Request): string | undefined =>
  /^bearer\s+(\S+)$/i.exec(headers.get('authorization') ?? '')?.[1];

/** `Basic` is the password of a proxy in front of us, which a browser adds to every request. It is no token. */
export function bearer(request: Request): Credential {
  const header = request.headers.get('authorization');
  if (!header || /^basic(\s|$)/i.test(header)) return credentialOf(undefined);
  const token = bearerToken(request);
  if (token === undefined) throw new Problem(401, 'bad-token', 'Send the token as "Authorization: Bearer <token>".');
  return credentialOf(token);
}

const unquoted = (value: string): string => /^"(.*)"$/.exec(value)?.[1] ?? value;

export function idempotencyKey({ headers }: Request): string | undefined {
  const header = headers.get('idempotency-key');
  if (header === null) return undefined;
  const key = unquoted(header);
  return key.length >= 1 && key.length <= 255 ? key : invalid('Idempotency-Key', 'must have 1 to 255 characters');
}

/** A proxy that compresses an answer weakens its ETag, or adds the coding to it: `W/"10"`, `"10-gzip"`. */
const TAGGED_SEQ = /^(\d{1,9})(?:(?:--?|[;:])(?:gzip|br|zstd|deflate))*$/i;

const seqInTag = (tag: string): string | undefined => TAGGED_SEQ.exec(unquoted(tag.trim().replace(/^W\//, '')))?.[1];

/** Whether If-None-Match names the answer as of this entry. */
export const holdsAlready = ({ headers }: Request, seq: number): boolean =>
  (headers.get('if-none-match') ?? '').split(',').some((tag) => tag === '*' || Number(seqInTag(tag)) === seq);

export function ifMatch({ headers }: Request): number | undefined {
  const header = headers.get('if-match');
  if (header === null || header === '*') return undefined;
  const seq = seqInTag(header);
  return seq ? Number(seq) : invalid('If-Match', 'must be the seq of an entry, such as "17"');
}

export function seqIn(text: string): number {
  if (!/^\d{1,9}$/.test(text))
    throw new Problem(404, 'entry-not-found', 'An entry is named by its seq, a whole number.');
  return Number(text);
}

function typed(name: string, schema: JsonSchema | undefined, values: readonly string[]): unknown {
  if (typeof schema?.items === 'object') {
    const { items } = schema;
    return values.flatMap((value) => value.split(',')).map((value) => typed(name, items, [value]));
  }
  if (values.length > 1) invalid(name, 'is given more than once');
  const value = String(values[0]).trim();
  if (schema?.enum) return wordAmong(schema.enum, value) ?? value;
  return schema?.type === 'integer' && /^-?\d+$/.test(value) ? Number(value) : value;
}

/** A parser for a query string. An empty parameter counts as absent; a list may be repeated or have commas. */
export function queryParser<Q extends z.ZodObject>(schema: Q): (url: string) => z.infer<Q> {
  let fields: JsonSchema['properties'];
  return (url) => {
    fields ??= jsonSchemaOf(schema).properties;
    const params = new URL(url).searchParams;
    const given = [...new Set(params.keys())].flatMap((name) => {
      const values = params.getAll(name).filter((value) => value.trim() !== '');
      return values.length === 0 ? [] : [[name, typed(name, fields?.[name], values)]];
    });
    return validate(schema, Object.fromEntries(given));
  };
}
