import { successes } from '../../dice/spread.ts';
import type { Distribution } from '../../rules/contract.ts';
import { fraction } from '../../rules/fraction.ts';
import type { HouseRules } from './house-rules.ts';

export const SIDES = 6;

/** Everything that decides a casting roll. */
export interface Casting {
  /** The tier declared. */
  readonly tier: number;
  /** Absent for a spell of the caster's own Paradigm; otherwise the house rule in force. */
  readonly offParadigm?: HouseRules['offParadigm'];
  /** The tier is above the caster's Magic. */
  readonly doubled: boolean;
  /** Potential spent. */
  readonly potential: number;
}

/** What an off-paradigm spell adds to the dice, and takes from each result. */
const off = (casting: Casting): number => (casting.offParadigm ? 1 : 0);

export const diceBeforePotential = (casting: Casting): number =>
  (casting.tier + off(casting)) * (casting.doubled ? 2 : 1);

export const diceRolled = (casting: Casting): number => diceBeforePotential(casting) - casting.potential;

export const resultOf = (casting: Casting, face: number): number => face - off(casting);

/** The highest result that wounds. */
export const threshold = ({ tier, offParadigm }: Casting): number =>
  offParadigm === 'dice-and-threshold' ? tier + 1 : tier;

export const woundsFrom = (casting: Casting, faces: readonly number[]): number =>
  faces.filter((face) => resultOf(casting, face) <= threshold(casting)).length;

/** How many of a die's faces wound. They are the lowest ones, so this is also the highest face that does. */
export function woundingFaces(casting: Casting): number {
  const everyFace = Array.from({ length: SIDES }, (_, index) => index + 1);
  return woundsFrom(casting, everyFace);
}

/** The chance of each number of wounds, from none to one for each die. */
export function woundOdds(casting: Casting): Distribution {
  const [dice, wounding] = [diceRolled(casting), woundingFaces(casting)];
  const outcomes = successes(dice, wounding, SIDES - wounding).ways.map((ways, wounds) => ({
    outcome: String(wounds),
    chance: fraction(ways, BigInt(SIDES) ** BigInt(dice)),
  }));
  return { name: 'Wounds', outcomes };
}
