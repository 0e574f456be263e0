import * as z from 'zod';
import { seqField } from '../../rules/fields.ts';
import { forbid, refuse } from '../../rules/refusal.ts';
import type { Fields } from '../../rules/table.ts';
import { type GameRule, gameRule, type Needed } from '../contract.ts';
import { roomForRequest } from '../senders.ts';
import { type GameState, openDisputes } from '../state.ts';

export function pastEntry(state: GameState, entry: number): void {
  if (entry > state.seq) refuse('no-such-entry', `There is no entry #${entry}; the last is #${state.seq}.`);
}

/** What a command needs that is about one entry. */
export const theEntry = ({ seq }: GameState, { entry }: Fields): Needed | undefined =>
  typeof entry === 'number' && entry <= seq ? { from: entry, to: entry, before: false } : undefined;

export const disputeCommands: Record<string, GameRule> = {
  dispute: gameRule({
    summary: 'Dispute an entry, however old. Put the argument in the note.',
    who: 'any',
    concerns: 'record',
    schema: z.strictObject({ entry: seqField }),
    check(state, { entry }, sender) {
      pastEntry(state, entry);
      if (openDisputes(state).some((open) => open.entry === entry && open.seat === sender.seat)) {
        refuse('already-disputed', `You dispute #${entry} already; it waits for a GM’s ruling.`);
      }
      roomForRequest(state, sender);
      return entry;
    },
    run: (move, entry) => move.record({ type: 'disputed', entry, seat: move.sender.seat }),
  }),

  rule: gameRule({
    summary: 'Close the dispute over an entry with a ruling.',
    who: 'gm',
    concerns: 'record',
    schema: z.strictObject({
      entry: seqField.describe('The entry in dispute.'),
      verdict: z
        .enum(['stands', 'corrected'])
        .describe('“corrected” records that you put it right; it changes nothing.'),
    }),
    check(state, { entry, verdict }) {
      pastEntry(state, entry);
      const open = openDisputes(state);
      if (open.some((dispute) => dispute.entry === entry)) return { entry, verdict };
      const meant = open.find(({ seq }) => seq === entry);
      const hint = meant ? ` It is itself a dispute: rule on #${meant.entry}.` : '';
      return refuse('not-disputed', `#${entry} is not in dispute.${hint}`);
    },
    run: (move, ruling) => move.record({ type: 'ruled', ...ruling }),
  }),

  redact: gameRule({
    summary: 'Hide an entry’s note from everyone, for good. For GMs and the note’s author.',
    who: 'any',
    concerns: 'record',
    whenClosed: true,
    needs: theEntry,
    schema: z.strictObject({ entry: seqField }),
    check(state, { entry }, sender, { earlier }) {
      pastEntry(state, entry);
      const target = earlier?.entries[0];
      const secret = target?.command.type === 'secret-roll';
      if (sender.role !== 'gm' && sender.seat !== target?.seat) {
        forbid('not-your-note', 'Only a GM or its author can redact a note.');
      }
      // A redacted secret roll cannot be revealed, so its roller could otherwise bury a bad one.
      if (secret && sender.role !== 'gm') forbid('gm-only', 'Only a GM can redact the note of a secret roll.');
      if (state.redacted[entry]) refuse('already-redacted', `#${entry} was redacted in #${state.redacted[entry]}.`);
      if (state.revealed[entry])
        refuse('already-revealed', `The note of #${entry} became part of the log when it was revealed.`);
      if (!secret && target?.note === undefined) refuse('no-note', `#${entry} has no note.`);
      return entry;
    },
    run: (move, entry) => move.record({ type: 'redacted', entry }),
  }),
};
