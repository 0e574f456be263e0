import * as z from 'zod';
import { commandDice, diceField, storedDice } from '../../dice/notation.ts';
import { diceOdds } from '../../dice/odds.ts';
import { rollDice } from '../../dice/roll.ts';
import { hex } from '../../proof/entry.ts';
import { casterField, line, seatField, seqField } from '../../rules/fields.ts';
import { refuse } from '../../rules/refusal.ts';
import { quoted, say, seatName } from '../../rules/sentence.ts';
import { ownCaster, seatOf } from '../../rules/table.ts';
import { type GamePrompt, type GameRule, gameRule } from '../contract.ts';
import { pastEntry, theEntry } from './disputes.ts';

const label = line().describe('What the roll is for.');

export const call: GamePrompt<{ readonly dice: string; readonly label: string }> = {
  kind: 'call',
  options: ['pass', 'roll'],
  for: 'seat',
  urgency: 'request',
  text: ({ seat, data }) => say`${seatName(seat)} is called on to roll ${data.dice} for ${quoted(data.label)}.`,
  run(move, { seat, entry, data }, { choice }) {
    if (choice === 'pass') return;
    move.record({
      type: 'rolled',
      seat,
      label: data.label,
      call: entry,
      ...rollDice(storedDice(data.dice), move.roll),
    });
  },
  odds: (_, { data }, { choice }) => (choice === 'roll' ? diceOdds(storedDice(data.dice)) : undefined),
};

export const rollCommands: Record<string, GameRule> = {
  roll: gameRule({
    summary: 'Roll plain dice.',
    who: 'any',
    schema: z.strictObject({ dice: diceField, label: label.optional(), caster: casterField.optional() }),
    check(state, { dice, label, caster }, sender) {
      const seat = caster === undefined ? sender.seat : ownCaster(state, sender, caster).seat;
      return { expression: commandDice(state, dice), seat, label, caster };
    },
    run: (move, { expression, ...whose }) =>
      move.record({ type: 'rolled', ...whose, ...rollDice(expression, move.roll) }),
    odds: ({ expression }) => diceOdds(expression),
  }),

  // Its dice are drawn apart from `decide`, by `openRoll`, and its entry holds only a commitment to the command.
  'secret-roll': gameRule({
    summary: 'Roll dice that only you and the GMs see, until a GM reveals them.',
    who: 'any',
    schema: z.strictObject({
      dice: diceField,
      label: label.optional(),
      blind: z.boolean().describe('Hide the result from you too.').optional(),
    }),
    recorded: z.strictObject({ sealed: hex(32) }),
    check: (state, command) => ('sealed' in command ? undefined : commandDice(state, command.dice)),
    run: (move) => move.record({ type: 'rolled-secretly', seat: move.sender.seat }),
    odds: (expression) => expression && diceOdds(expression),
  }),

  call: gameRule({
    summary: 'Ask a seat for one roll, which can be made once.',
    who: 'gm',
    opensPrompts: true,
    schema: z.strictObject({ seat: seatField, dice: diceField, label }),
    check: (state, { seat, dice, label }) => ({
      seat: seatOf(state, seat).seat,
      dice: commandDice(state, dice).text,
      label,
    }),
    run(move, { seat, ...data }) {
      move.record({ type: 'called', seat, ...data });
      move.ask(call, { seat, data });
    },
    odds: ({ dice }) => diceOdds(storedDice(dice)),
  }),

  reveal: gameRule({
    summary: 'Show a secret roll to everyone, with its proof.',
    who: 'gm',
    concerns: 'record',
    whenClosed: true,
    needs: theEntry,
    schema: z.strictObject({ entry: seqField }),
    check(state, { entry }, _, { earlier }) {
      pastEntry(state, entry);
      if (earlier?.entries[0]?.command.type !== 'secret-roll' || !earlier.opened) {
        refuse('not-secret', `#${entry} is not a secret roll.`);
      }
      if (state.revealed[entry]) refuse('already-revealed', `#${entry} was revealed in #${state.revealed[entry]}.`);
      if (state.redacted[entry]) {
        refuse('redacted', `#${entry} cannot be revealed: its note is sealed with it, and was redacted.`);
      }
      return { entry, ...earlier.opened };
    },
    run: (move, roll) => move.record({ type: 'revealed', ...roll }),
  }),
};
