import * as z from 'zod';
import { edition } from '../../rules/editions.ts';
import { amount, casterField, reference, term } from '../../rules/fields.ts';
import { LIMITS } from '../../rules/limits.ts';
import { advice, refuse } from '../../rules/refusal.ts';
import { counted } from '../../rules/sentence.ts';
import { actor, type Caster, findCaster, findFoe } from '../../rules/table.ts';
import type { Cast } from './cast-story.ts';
import { type Casting, diceBeforePotential, diceRolled, SIDES, woundOdds, woundsFrom } from './casting-roll.ts';
import { command } from './events.ts';
import { atWoundLimit, knownSpell, type Sheet, type Spell, tierField } from './sheet.ts';
import { requireTurn } from './turns.ts';

function checkCanCast({ name, sheet }: Caster<Sheet>, spell: Spell, tier: number): void {
  if (sheet.hp === 0) refuse('not-enough-hp', `${name} is at 0 HP, and cannot cast.`);
  if (!sheet.canSpeak)
    refuse(
      'cannot-speak',
      advice`${name} cannot speak, so cannot cast. Declare ${{ field: 'canSpeak' }} once they can.`,
    );
  if (!sheet.freeHand)
    refuse(
      'no-free-hand',
      advice`${name} needs a free hand to cast. Declare ${{ field: 'freeHand' }} once they have one.`,
    );
  if (tier < spell.tier) {
    refuse('tier-too-low', `${spell.name} is a tier ${spell.tier} spell; it cannot be cast at tier ${tier}.`);
  }
}

function checkPotential({ name, sheet }: Caster<Sheet>, spell: Spell, casting: Casting): void {
  const { potential } = casting;
  const dice = diceBeforePotential(casting);
  if (potential > 0 && !sheet.focus) {
    refuse(
      'no-focus',
      advice`${name} needs a Focus to spend Potential. Declare ${{ field: 'focus' }} once they have one.`,
    );
  }
  if (potential > sheet.potential) {
    refuse('not-enough-potential', `${name} has ${sheet.potential} Potential, so cannot spend ${potential}.`);
  }
  if (potential > dice) {
    refuse(
      'too-much-potential',
      `${spell.name} rolls ${counted(dice, 'die', 'dice')}; spend at most ${dice} Potential.`,
    );
  }
}

export const cast = command({
  summary: 'Cast a known spell, and roll for the wounds that it costs.',
  who: 'owner',
  schema: z.strictObject({
    caster: casterField,
    spell: reference('spell').describe('A spell that the caster knows'),
    tier: tierField.optional().describe("The tier to cast it at, up to 6. By default the spell's own"),
    potential: amount().optional().describe('Potential to spend: each takes away one die. Needs a Focus'),
    targets: z.array(term('target')).max(LIMITS.targets).optional().describe('Who or what it is aimed at, by name'),
  }),
  check(table, declared, sender): Omit<Cast, 'faces' | 'wounds'> {
    const { offParadigm, doubleAbove } = table.houseRules;
    const caster = actor(table, sender, declared.caster);
    const spell = knownSpell(caster, declared.spell);
    const tier = declared.tier ?? spell.tier;
    const casting: Casting = {
      tier,
      ...(spell.paradigm !== caster.sheet.paradigm && { offParadigm }),
      doubled: (doubleAbove === 'printed' ? spell.tier : tier) > caster.sheet.magic,
      potential: declared.potential ?? 0,
    };
    requireTurn(table, caster);
    if (edition(table).woundLimitStopsCasting && atWoundLimit(caster.sheet, table.houseRules)) {
      refuse('wound-limit', `${caster.name} is at the limit of wounds, and cannot cast until some heal.`);
    }
    checkCanCast(caster, spell, tier);
    checkPotential(caster, spell, casting);
    const targets = (declared.targets ?? []).map(
      (target) => (findCaster(table, target) ?? findFoe(table, target))?.name ?? target,
    );
    return {
      caster: caster.id,
      seat: caster.seat,
      spell: spell.id,
      name: spell.name,
      printedTier: spell.tier,
      ...casting,
      ...(targets.length > 0 && { targets }),
    };
  },
  run(move, plan) {
    const faces = Array.from({ length: diceRolled(plan) }, () => move.roll(SIDES));
    const wounds = woundsFrom(plan, faces);
    const before = move.sheet(plan.caster);
    move.tell({ type: 'cast', ...plan, faces, wounds });
    move.set(plan.caster, {
      potential: before.potential - plan.potential,
      wounds: Math.min(before.wounds + wounds, LIMITS.number),
    });
  },
  odds: (plan) => ({ cost: [{ of: 'Potential', amount: plan.potential }], distributions: [woundOdds(plan)] }),
});
