import * as z from 'zod';
import { addedIn } from '../../rules/editions.ts';
import { newName, seatField } from '../../rules/fields.ts';
import { LIMITS } from '../../rules/limits.ts';
import { forbid, invalid, refuse } from '../../rules/refusal.ts';
import { activeSeats, seatOf } from '../../rules/table.ts';
import { type GameRule, gameRule } from '../contract.ts';
import { roleSchema } from '../events.ts';
import { isThroughBot } from '../senders.ts';

const seating = { who: 'gm', concerns: 'seats', whenClosed: true } as const;
const aSeat = z.strictObject({ seat: seatField });

export const seatCommands: Record<string, GameRule> = {
  'add-seat': gameRule({
    summary: 'Invite a player, another GM or a bot.',
    ...seating,
    schema: z.strictObject({
      name: newName('seat'),
      role: roleSchema.default('player').describe('A bot can act as any player.'),
      forGms: addedIn(2, z.boolean())
        .describe('For a bot: it may also act as a GM, in play and to seat a player.')
        .optional(),
    }),
    check(state, { name, role, forGms }, sender) {
      if (isThroughBot(sender) && role !== 'player') forbid('gm-only', 'Through a bot, a GM can seat only a player.');
      if (forGms && role !== 'bot') invalid('forGms', 'is only for a bot');
      const seats = activeSeats(state);
      if (seats.some((seat) => seat.name === name)) refuse('name-taken', `There is a seat called “${name}” already.`);
      if (seats.length >= LIMITS.seats) refuse('limit-reached', `A game has at most ${LIMITS.seats} seats.`);
      return { seat: state.seats.length + 1, name, role, ...(forGms && { forGms }) };
    },
    run: (move, seat) => move.record({ type: 'seat-added', ...seat }),
  }),

  'reset-seat': gameRule({
    summary: 'Give a seat a new join link and token, and sign it out everywhere.',
    ...seating,
    server: 'operator',
    schema: aSeat,
    check(state, { seat }, sender) {
      const { role } = seatOf(state, seat);
      // Otherwise whoever stole a GM's token could lock that GM out.
      if (seat === sender.seat) forbid('own-seat', 'A GM’s seat is reset by another GM, or with the operator key.');
      if (sender.role === 'server' && role !== 'gm') forbid('gm-only', 'The operator key resets only a GM’s seat.');
      return seat;
    },
    run: (move, seat) => move.record({ type: 'seat-reset', seat }),
  }),

  'remove-seat': gameRule({
    summary: 'Remove a seat. Its casters and prompts stay, for a GM to play or hand on.',
    ...seating,
    schema: aSeat,
    check(state, { seat }) {
      const otherGm = activeSeats(state).some((other) => other.role === 'gm' && other.seat !== seat);
      if (seatOf(state, seat).role === 'gm' && !otherGm) refuse('last-gm', 'A game must keep at least one GM.');
      return seat;
    },
    run: (move, seat) => move.record({ type: 'seat-removed', seat }),
  }),
};
