import * as z from 'zod';
import type { CommandRule } from '../../rules/contract.ts';
import { amount, casterField, reference, term } from '../../rules/fields.ts';
import { refuse } from '../../rules/refusal.ts';
import { actor, type Caster } from '../../rules/table.ts';
import { castSoul, planSoul } from './cast-soul.ts';
import { castSpell, planSpell, spellOdds } from './cast-spell.ts';
import { command } from './kit.ts';
import { checkRoomForMishaps } from './mishaps.ts';
import { totemOf } from './names.ts';
import { soulOdds } from './odds.ts';
import { MAX_SPELL_DICE, type Sheet } from './sheet.ts';
import { checkRoomToWait, targetsField, targetsOf } from './targets.ts';
import type { Totem } from './totem.ts';

/** What spells and souls both ask of a caster. */
function checkCanCast(caster: Caster<Sheet>, totem: Totem): void {
  const { name, sheet } = caster;
  if (sheet.shunned) refuse('shunned', `No spirit will answer ${name} until a full day of rest.`);
  if (sheet.hp === 0) refuse('not-enough-hp', `${name} is at 0 HP, and cannot cast.`);
  if (!totem.held) refuse('totem-not-held', `Nobody is holding ${totem.name}. Its owner can, with move-totem.`);
  if (!sheet.freeHand)
    refuse('no-free-hand', `${name} needs a free hand to cast. Declare freeHand once they have one.`);
  checkRoomForMishaps(caster);
}

export const cast: CommandRule = command({
  summary: 'Cast the spell in a totem with Spell Dice, or invoke a Feature of the soul in one.',
  who: 'owner',
  schema: z.strictObject({
    caster: casterField,
    totem: reference('totem').describe("A totem that is held, in anyone's hand."),
    dice: amount(1, MAX_SPELL_DICE).optional().describe('For a spell: how many Spell Dice to invest.'),
    feature: term('feature').optional().describe('For a soul: the Feature to invoke.'),
    targets: targetsField
      .optional()
      .describe('Casters or other names. Leave out to aim a spell after seeing its dice.'),
  }),
  check(table, asked, sender) {
    const caster = actor(table, sender, asked.caster);
    const totem = totemOf(table, asked.totem);
    checkCanCast(caster, totem);
    const plan =
      totem.kind === 'spell' ? planSpell(caster, totem, asked) : planSoul(caster, totem, asked, table.houseRules);
    if (totem.kind === 'spell' && !asked.targets) checkRoomToWait(table);
    return { plan, targets: asked.targets && targetsOf(table, asked.targets) };
  },
  run: (move, { plan, targets }) => ('spell' in plan ? castSpell(move, plan, targets) : castSoul(move, plan, targets)),
  odds: ({ plan }, table) =>
    'spell' in plan
      ? spellOdds(plan, table)
      : { cost: [{ of: 'HP', amount: plan.sacrifice }], distributions: [soulOdds] },
});
