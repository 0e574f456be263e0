import { Webhook } from 'standardwebhooks';
import type { Game } from '../ledger/games.ts';
import { targetOf } from './address.ts';
import { type Attempt, type Endpoint, unseal } from './endpoints.ts';
import type { Message } from './messages.ts';
import { type Network, post, type Reply } from './post.ts';

export interface Outcome {
  readonly attempt: Attempt;
  /** The receiver wants no more. */
  readonly gone: boolean;
  /** How long the receiver asked us to hold off, after a failure or a success. */
  readonly waitMs?: number;
}

type Answered = Exclude<Reply, { error: string }>;

/** Discord answers 404 for a deleted webhook and 401 for a wrong token, and bans an address that keeps trying them. */
const GONE: Readonly<Record<Endpoint['format'], readonly number[]>> = { standard: [410], discord: [401, 404, 410] };

const LONGEST_WAIT_MS = 24 * 3_600_000;

const secondsIn = (text: unknown): number => (/^\d+(\.\d+)?$/.test(String(text)) ? Number(text) : Number.NaN);

function retryAfterMs(header: string | undefined, now: Date): number {
  const isDate = header?.endsWith('GMT');
  return isDate ? Date.parse(header as string) - now.getTime() : secondsIn(header) * 1000;
}

/** A 429's body is more exact than its header. A success says when it has used up the allowance. */
function discordWaitMs({ status, headers, body }: Answered): number {
  if (status === 429) return secondsIn(/"retry_after"\s*:\s*([\d.]+)/.exec(body)?.[1]) * 1000;
  const spent = status < 300 && headers['x-ratelimit-remaining'] === '0';
  return spent ? secondsIn(headers['x-ratelimit-reset-after']) * 1000 : Number.NaN;
}

function waitAsked(reply: Answered, format: Endpoint['format'], now: Date): number | undefined {
  const asked = [
    format === 'discord' ? discordWaitMs(reply) : Number.NaN,
    reply.status >= 300 ? retryAfterMs(reply.headers['retry-after'], now) : Number.NaN,
  ].find((ms) => !Number.isNaN(ms));
  return asked === undefined ? undefined : Math.min(Math.max(0, Math.ceil(asked)), LONGEST_WAIT_MS);
}

function errorOf(reply: Reply): string | undefined {
  if (reply.status === undefined) return reply.error;
  if (reply.status >= 200 && reply.status < 300) return undefined;
  return `The receiver answered ${reply.status}.${reply.status >= 300 && reply.status < 400 ? ' Redirects are not followed.' : ''}`;
}

export const secretsInForce = ({ secrets }: Endpoint, now: Date): Endpoint['secrets'] =>
  secrets.filter(({ until }) => until === undefined || until > now.toISOString());

/** Signs a message as Standard Webhooks lays down, and posts it once. */
export async function send(
  network: Network,
  game: Game,
  endpoint: Endpoint,
  { id, seq, body }: Message,
  now: Date,
): Promise<Outcome> {
  const url = targetOf(unseal(game, endpoint.id, endpoint.url), endpoint.format);
  const text = JSON.stringify(body);
  const signatures = secretsInForce(endpoint, now).map(({ secret }) =>
    new Webhook(unseal(game, endpoint.id, secret)).sign(id, now, text),
  );
  const headers = {
    'content-type': 'application/json',
    'user-agent': 'casting-ledger',
    'webhook-id': id,
    'webhook-timestamp': Math.floor(now.getTime() / 1000),
    'webhook-signature': signatures.join(' '),
  };
  const started = performance.now();
  const reply = await post(network, url, headers, text);
  const ms = Math.round(performance.now() - started);
  const error = errorOf(reply);
  const attempt = { at: now.toISOString(), seq, ok: error === undefined, status: reply.status, ms, error };
  if (reply.status === undefined) return { attempt, gone: false };
  return {
    attempt,
    gone: GONE[endpoint.format].includes(reply.status),
    waitMs: waitAsked(reply, endpoint.format, now),
  };
}
