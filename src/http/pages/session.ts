import type { Context } from 'hono';
import { generateCookie, getCookie } from 'hono/cookie';
import { type Credential, credentialOf } from '../../ledger/access.ts';
import type { Ledger } from '../../ledger/ledger.ts';
import { look, type ShownVisit } from '../../present/state.ts';
import { gamePath } from './paths.ts';

/** A browser holds one seat's token for each game, in a cookie that only that game's pages are sent. */

/** The longest that browsers keep a cookie. */
const COOKIE_SECONDS = 400 * 24 * 60 * 60;

const cookieName = (game: string): string => `seat-${game}`;

/** The `:game` of the route. */
export const gameIn = (c: Context): string => c.req.param('game')?.toLowerCase() ?? '';

export const cookieCredential = (c: Context): Credential =>
  credentialOf(getCookie(c, cookieName(gameIn(c))) || undefined);

/** The route's game, as the holder of the cookie sees it. */
export const visitOf = (ledger: Ledger, c: Context): Promise<ShownVisit> =>
  look(ledger, gameIn(c), cookieCredential(c));

/**
 * A `Set-Cookie` value that holds a token or, given none, signs out. It is `Lax` so that a link from a forum opens
 * signed in, and `Secure` unless the form came from a plain-HTTP page, where a browser would drop it.
 */
export function seatCookie(c: Context, game: string, token?: string): string {
  return generateCookie(cookieName(game), token ?? '', {
    path: gamePath(game),
    httpOnly: true,
    sameSite: 'Lax',
    secure: (c.req.header('origin') ?? c.req.url).startsWith('https:'),
    maxAge: token ? COOKIE_SECONDS : 0,
  });
}
