import * as z from 'zod';
import { mostDrawn } from '../../dice/expression.ts';
import { commandDice, diceField, oneAmount } from '../../dice/notation.ts';
import { diceOdds } from '../../dice/odds.ts';
import { rollDice } from '../../dice/roll.ts';
import type { CommandRule } from '../../rules/contract.ts';
import { amount, anyTarget, ownTargetField, term } from '../../rules/fields.ts';
import { LIMITS } from '../../rules/limits.ts';
import { invalid, refuse } from '../../rules/refusal.ts';
import { isFoe, ownTarget, targetOf, targetsAt } from '../../rules/table.ts';
import { type GameRule, gameRule } from '../contract.ts';

const EVERYONE = LIMITS.casters + LIMITS.foes;

const initiative = gameRule({
  summary: 'Put casters and foes in order, as listed or by a roll for each. Anyone may still post out of turn.',
  who: 'gm',
  since: 2,
  schema: z.strictObject({
    order: z.array(anyTarget).min(1).max(EVERYONE).describe('Who is in the fight, first to last.').optional(),
    dice: diceField.describe('In place of an order: rolled for every caster and foe.').optional(),
    bonuses: z
      .record(anyTarget, amount(-LIMITS.number))
      .meta({ maxProperties: EVERYONE, description: 'What each adds to their roll.' })
      .optional(),
  }),
  check(state, { order, dice, bonuses = {} }) {
    for (const id of [...(order ?? []), ...Object.keys(bonuses)]) targetOf(state, id);
    if (order) {
      if (dice !== undefined || Object.keys(bonuses).length > 0)
        invalid('order', 'give an order, or dice and bonuses, not both');
      const twice = order.find((id, index) => order.indexOf(id) < index);
      return twice ? invalid('order', `${targetOf(state, twice).name} is listed twice`) : { order };
    }
    const expression = oneAmount(
      commandDice(state, dice ?? invalid('dice', 'give dice to roll, or an order')),
      'initiative',
    );
    const everyone = targetsAt(state).map(({ id }) => id);
    if (everyone.length === 0) refuse('no-casters', 'There are no casters or foes to put in order.');
    if (everyone.length * mostDrawn(expression) > LIMITS.initiativeDice) {
      refuse(
        'limit-reached',
        `For ${everyone.length} casters and foes, that could take over ${LIMITS.initiativeDice} dice. Roll fewer, or list the order.`,
      );
    }
    return { order: everyone, expression, bonuses };
  },
  run(move, { order, expression, bonuses = {} }) {
    if (!expression) return move.record({ type: 'initiative-set', order });
    const results = order.map((id) => ({ id, bonus: bonuses[id] || undefined, ...rollDice(expression, move.roll) }));
    const rolls = results.map(({ dice: _, ...roll }) => roll);
    move.record({ type: 'initiative-rolled', seat: move.sender.seat, dice: expression.text, rolls });
  },
  odds: ({ expression }) => expression && diceOdds(expression),
});

/** `own` is the ruleset's, if ending a turn does more there than mark it. It is then not for foes. */
export const endTurn = (own?: CommandRule): GameRule =>
  gameRule({
    summary: own?.summary ?? 'Say that your caster is done for this round.',
    who: 'owner',
    since: own ? own.since : 2,
    opensPrompts: own && true,
    schema: z.strictObject({ caster: ownTargetField }),
    approval: own?.approval,
    check(state, command, sender) {
      const target = ownTarget(state, sender, command.caster);
      const plan = own && !isFoe(target) ? { of: own.check(state, command, sender) } : undefined;
      if (!plan && state.scene.kind === 'encounter' && state.done.includes(target.id)) {
        refuse('turn-over', `${target.name} has already ended their turn in round ${state.scene.round}.`);
      }
      return { caster: target.id, plan };
    },
    run(move, { caster, plan }) {
      move.record({ type: 'turn-ended', caster });
      if (plan) own?.run(move, plan.of);
    },
  });

const tagging = z.strictObject({
  targets: z
    .array(ownTargetField)
    .min(1)
    .max(LIMITS.targets)
    .describe('Your casters or, for a GM, any casters and foes.'),
  tag: term('tag').describe('A word or two, such as Prone.'),
});

export const turnCommands: Record<string, GameRule> = {
  initiative,

  tag: gameRule({
    summary: 'Mark casters or foes with a word, such as Prone. No rule reads it.',
    who: 'owner',
    since: 2,
    schema: tagging.extend({
      rounds: amount(1)
        .describe('How many rounds it lasts, counting this one. By default, until it is taken off.')
        .optional(),
    }),
    check(state, { targets, tag, rounds }, sender) {
      for (const id of targets) {
        const { name } = ownTarget(state, sender, id);
        const others = (state.tags[id] ?? []).filter((one) => one.tag !== tag);
        if (others.length >= LIMITS.tags) refuse('limit-reached', `${name} has ${LIMITS.tags} tags, the most allowed.`);
      }
      return { targets: [...new Set(targets)], tag, rounds };
    },
    run: (move, tagged) => move.record({ type: 'tagged', ...tagged }),
  }),

  untag: gameRule({
    summary: 'Take a tag off casters or foes.',
    who: 'owner',
    since: 2,
    schema: tagging,
    check(state, { tag, ...command }, sender) {
      const named = [...new Set(command.targets)].map((id) => ownTarget(state, sender, id).id);
      const targets = named.filter((id) => state.tags[id]?.some((one) => one.tag === tag));
      return targets.length > 0 ? { targets, tag } : refuse('not-tagged', `None of them is marked “${tag}”.`);
    },
    run: (move, untagged) => move.record({ type: 'untagged', ...untagged }),
  }),
};
