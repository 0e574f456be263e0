import { invalid, refuse } from '../../rules/refusal.ts';
import type { Caster } from '../../rules/table.ts';
import type { Targets } from './cast-events.ts';
import { soulResult } from './dice.ts';
import type { HouseRules } from './house-rules.ts';
import type { TotemMove } from './kit.ts';
import { sufferMishaps } from './mishaps.ts';
import { readyDice, type Sheet } from './sheet.ts';
import type { Soul } from './totem.ts';

export interface SoulPlan {
  readonly caster: Caster<Sheet>;
  readonly soul: Soul;
  readonly feature: Soul['features'][number];
  readonly sacrifice: number;
}

export function planSoul(
  caster: Caster<Sheet>,
  soul: Soul,
  asked: { dice?: number; feature?: string },
  houseRules: HouseRules,
): SoulPlan {
  const { name, sheet } = caster;
  if (asked.dice !== undefined) invalid('dice', `${soul.name} is a soul, so give a feature and no dice`);
  const feature =
    soul.features.find((each) => each.name === asked.feature) ??
    invalid('feature', `must be one of ${soul.name}'s Features: ${soul.features.map((each) => each.name).join(', ')}`);
  if (houseRules.soulsNeedDie && readyDice(sheet) === 0) {
    refuse('not-enough-dice', `${name} has no Spell Die ready; a soul needs one, though it does not spend it.`);
  }
  const sacrifice = Math.max(0, soul.power - (houseRules.armorStopsSacrifice ? sheet.armor : 0));
  if (sacrifice >= sheet.hp) {
    refuse(
      'not-enough-hp',
      `${name} has ${sheet.hp} HP, and would not survive a sacrifice of ${sacrifice} to ${soul.name}.`,
    );
  }
  return { caster, soul, feature, sacrifice };
}

export function castSoul(move: TotemMove, plan: SoulPlan, targets: Targets | undefined): void {
  const { caster, soul, feature, sacrifice } = plan;
  const face = move.roll(6);
  const result = soulResult(face);
  const cast = { caster: caster.id, totem: soul.id, name: soul.name };
  move.tell({
    type: 'soul-cast',
    ...cast,
    seat: caster.seat,
    feature: feature.name,
    power: soul.power,
    sacrifice,
    face,
    result,
    ...(targets && { targets }),
  });
  move.set(caster.id, { hp: caster.sheet.hp - sacrifice, healingLocked: true });
  if (result === 'works-with-mishap') {
    sufferMishaps(move, { ...cast, nature: feature.nature, damage: soul.power, mishaps: 1 });
  }
}
