import type { Context, MiddlewareHandler } from 'hono';
import { Problem } from '../../../ledger/problem.ts';
import { readBytes } from '../../body.ts';
import type { ProblemDetails } from '../../problems.ts';
import { type Draft, draftOf, textIn } from './draft.ts';

/** A form spells out every field's name, and a whole sheet where its command holds only the change. */
const FORM_BYTES = 256 * 1024;

/**
 * Refuses a POST that another site made a browser send. Browsers say so in `Sec-Fetch-Site`, which no proxy in between
 * can confuse. They leave it out on plain HTTP to another machine, and there the `Origin` must be ours.
 */
export function sameSiteOnly(publicUrl: string): MiddlewareHandler {
  return ({ req }, next) => {
    const site = req.header('sec-fetch-site');
    const ours = [publicUrl, req.url].some((url) => new URL(url).origin === req.header('origin'));
    if (site ? site === 'same-origin' : ours) return next();
    throw new Problem(403, 'cross-site', 'That form did not come from this site, so nothing was done.');
  };
}

export async function readForm({ req }: Context): Promise<Draft> {
  return draftOf(new URLSearchParams(new TextDecoder().decode(await readBytes(req.raw, FORM_BYTES))));
}

/** A form carries its idempotency key, so that sending it twice counts once. */
export const keyIn = (draft: Draft): string => textIn(draft, '_key').slice(0, 255) || crypto.randomUUID();

/** A form that comes back keeps its key, in case the first sending was stored after all; unless the key is used up. */
export function spendKey(draft: Draft, problem: ProblemDetails): ProblemDetails {
  if (problem.code === 'idempotency-key-reused') draft.delete('_key');
  return problem;
}
