import type { Role, Seat } from '../core/rules/table.ts';
import type { Game } from './games.ts';
import { seatInToken } from './keys.ts';
import type { Ledger } from './ledger.ts';
import { noSuchGame, Problem } from './problem.ts';
import { sameSecret } from './secrets.ts';

/** What a caller shows. */
export type Credential =
  | { readonly kind: 'none' }
  /** A seat's token, or the operator key. */
  | { readonly kind: 'token'; readonly token: string }
  /** A seat that a front door has identified for itself. It lapses, as a token does, when the seat is reset. */
  | ({ readonly kind: 'seat' } & Pick<Seat, 'seat' | 'since'>)
  | { readonly kind: 'clock' };

/** Who they turned out to be. The operator and the clock send as seat 0, and see no more than the public. */
export type Viewer =
  | { readonly role: Role; readonly seat: number }
  | { readonly role: 'operator' | 'clock'; readonly seat: 0 }
  | { readonly role: 'public'; readonly seat?: undefined };

export const PUBLIC: Viewer = { role: 'public' };

export const credentialOf = (token: string | undefined): Credential =>
  token === undefined ? { kind: 'none' } : { kind: 'token', token };

const needsToken = (what: string): Problem =>
  new Problem(401, 'token-required', `This needs ${what}, as a bearer token.`);

function seatShown(
  { state, keys }: Game,
  credential: Extract<Credential, { kind: 'token' | 'seat' }>,
): Seat | undefined {
  const seat = state.seats[(credential.kind === 'seat' ? credential.seat : seatInToken(credential.token)) - 1];
  if (!seat || seat.removed) return undefined;
  const valid =
    credential.kind === 'seat' ? seat.since === credential.since : sameSecret(keys.token(seat), credential.token);
  return valid ? seat : undefined;
}

/** Throws 401 for a bad credential; or 404 if the game is private, so that it gives no sign of being there. */
export function identify(ledger: Ledger, game: Game, credential: Credential): Viewer {
  if (credential.kind === 'clock') return { role: 'clock', seat: 0 };
  const seat = credential.kind === 'none' ? undefined : seatShown(game, credential);
  if (seat) return { role: seat.role, seat: seat.seat };
  if (credential.kind === 'token' && sameSecret(credential.token, ledger.operatorKey))
    return { role: 'operator', seat: 0 };
  if (game.state.visibility === 'private') throw noSuchGame();
  if (credential.kind === 'none') return PUBLIC;
  throw new Problem(
    401,
    'bad-token',
    'That token is not valid for this game. Its seat may have been reset or removed.',
  );
}

/** A game as it is now, and who is looking. */
export interface Visit {
  readonly game: Game;
  readonly viewer: Viewer;
}

/** The way in for every read. */
export async function visit(ledger: Ledger, id: string, credential: Credential): Promise<Visit> {
  const game = await ledger.games.current(id);
  const viewer = identify(ledger, game, credential);
  if (viewer.role === 'operator' && game.state.visibility === 'private') throw noSuchGame();
  return { game, viewer };
}

export function requireSender(viewer: Viewer): number {
  if (viewer.seat === undefined) throw needsToken('a seat’s token');
  return viewer.seat;
}

export function requireSeat({ game, viewer }: Visit): Seat {
  const seat = game.state.seats[requireSender(viewer) - 1];
  if (!seat) throw new Problem(403, 'needs-seat', 'This needs a seat’s token, not the operator key.');
  return seat;
}

export function requireGm(visited: Visit): Seat {
  const seat = requireSeat(visited);
  if (seat.role !== 'gm') throw new Problem(403, 'gm-only', 'Only a GM can do this.');
  return seat;
}

export function requireOperator(ledger: Ledger, credential: Credential): void {
  if (credential.kind !== 'token') throw needsToken('the operator key');
  if (!sameSecret(credential.token, ledger.operatorKey))
    throw new Problem(401, 'bad-token', 'That is not the operator key.');
}
