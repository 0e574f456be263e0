import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Context } from 'hono';
import { getCookie } from 'hono/cookie';
import ipaddr from 'ipaddr.js';
import { identify } from '../../ledger/access.ts';
import type { Ledger } from '../../ledger/ledger.ts';
import { Problem } from '../../ledger/problem.ts';
import { sameSecret } from '../../ledger/secrets.ts';
import { bearerToken } from '../api/request.ts';

/** Whom a request counts against. This grants nothing: each door checks the token again. */

/** What the host knows of a request: Node's server gives the first two, and the gateway on AWS the third. */
export interface Connection {
  readonly incoming?: IncomingMessage;
  readonly outgoing?: ServerResponse;
  readonly address?: string;
}

/**
 * The nearest public address on the request's way here. So `X-Forwarded-For` is believed only from a proxy on a private
 * network, and only as far back as such proxies wrote it. One subscriber has a whole /64 of IPv6.
 */
export function addressOf({ incoming, address }: Connection, forwardedFor: string = ''): string {
  const hops = [...forwardedFor.split(',').slice(-8), address ?? incoming?.socket.remoteAddress ?? '']
    // Some proxies add the port.
    .map((hop) => hop.trim().replace(/^\[(.*)\](?::\d+)?$|^([\d.]+):\d+$/, '$1$2'))
    .filter((hop) => ipaddr.isValid(hop))
    .map((hop) => ipaddr.process(hop));
  const isOurs = (hop: (typeof hops)[number]): boolean =>
    ['loopback', 'private', 'uniqueLocal', 'linkLocal', 'carrierGradeNat'].includes(hop.range());
  const from = hops.findLast((hop) => !isOurs(hop)) ?? hops[0];
  return from?.toByteArray().slice(0, 8).join('.') ?? 'unknown';
}

/** A token, and the game of the route if it has one. */
export interface Claim {
  readonly token: string;
  readonly game?: string;
}

export function claimOf(c: Context): Claim | undefined {
  const [, door, id] = /^\/(g|v1\/games)\/([0-9a-f]{32})(?:\/|$)/i.exec(c.req.path) ?? [];
  const game = id?.toLowerCase();
  const token = door === 'g' ? getCookie(c, `seat-${game}`) : bearerToken(c.req.raw);
  return token ? { token, game } : undefined;
}

/** A link that only lets one watch may be in anyone's hands, so it is not among these. */
const TRUSTED: readonly string[] = ['gm', 'player', 'bot'];

/** The seat, or the operator, that a claim proves by the game as this process last saw it. It reads no table. */
export function seatClaimed(ledger: Ledger, { token, game: id }: Claim): string | undefined {
  if (sameSecret(token, ledger.operatorKey)) return 'operator';
  const game = id && ledger.games.cached(id);
  if (!game) return undefined;
  try {
    const { role, seat } = identify(ledger, game, { kind: 'token', token });
    return TRUSTED.includes(role) ? `${id} ${seat}` : undefined;
  } catch (error) {
    if (error instanceof Problem) return undefined;
    throw error;
  }
}
