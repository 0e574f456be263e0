import type { Seat } from '../core/rules/table.ts';
import { requireSeat, type Visit } from '../ledger/access.ts';
import type { Game } from '../ledger/games.ts';
import { Problem } from '../ledger/problem.ts';
import { publicState } from '../present/state.ts';
import type { Endpoint } from './endpoints.ts';

/** Whose a webhook is. A GM manages all of a game's, and a bot those that it added. */

export function requireManager(visited: Visit): Seat {
  const seat = requireSeat(visited);
  if (seat.role === 'gm' || seat.role === 'bot') return seat;
  throw new Problem(403, 'gm-only', 'Only a GM or a bot can manage webhooks.');
}

export const manages = ({ role, seat }: Seat, { bot }: Endpoint): boolean => role === 'gm' || bot?.seat === seat;

/** What an endpoint keeps of the seat that adds it. */
export const botOf = ({ role, seat, since }: Seat): Endpoint['bot'] => (role === 'bot' ? { seat, since } : undefined);

/** A bot's webhook lapses with the token that added it, or whoever stole that token would go on getting the game. */
export function isRevoked(game: Game, { bot }: Endpoint): boolean {
  if (!bot) return false;
  const seat = publicState(game).seats[bot.seat - 1];
  return !seat || seat.removed === true || seat.since !== bot.since;
}
