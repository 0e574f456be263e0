import * as z from 'zod';
import { story } from '../../rules/contract.ts';
import { amount, itemId } from '../../rules/fields.ts';
import { LIMITS } from '../../rules/limits.ts';
import { casterName, counted, isolate, listOf, type Sentence, say, strong } from '../../rules/sentence.ts';
import {
  diceBeforePotential,
  diceRolled,
  resultOf,
  SIDES,
  threshold,
  woundingFaces,
  woundOdds,
} from './casting-roll.ts';
import { houseRulesSchema } from './house-rules.ts';
import { tierField } from './sheet.ts';

/** Tier 6, off-paradigm and doubled. */
const MOST_DICE = 14;

const schema = z.strictObject({
  caster: z.string(),
  seat: amount().describe("Whose roll it was: the caster's seat"),
  spell: itemId,
  name: z.string().describe("The spell's name at the time"),
  printedTier: tierField.describe("The spell's own tier"),
  tier: tierField.describe('The tier that it was cast at'),
  offParadigm: houseRulesSchema.shape.offParadigm
    .optional()
    .describe('For a spell from another Paradigm, the house rule that applied'),
  doubled: z.boolean().describe("The dice were doubled for a tier above the caster's Magic"),
  potential: amount(0, MOST_DICE).describe('Potential spent'),
  targets: z.array(z.string()).max(LIMITS.targets).optional().describe('The names of its targets'),
  faces: z.array(amount(1, SIDES)).max(MOST_DICE).describe('The dice as rolled, before any subtraction'),
  wounds: amount(0, MOST_DICE).describe('Deep Spiritual Wounds taken'),
});

export type Cast = z.infer<typeof schema>;

const dice = (count: number): string => counted(count, 'die', 'dice');

const woundsTaken = ({ wounds }: Cast): string =>
  wounds === 0 ? 'no wounds' : counted(wounds, 'Deep Spiritual Wound');

const woundsOn = (cast: Cast): string => (woundingFaces(cast) === 1 ? '1' : `1–${woundingFaces(cast)}`);

function tell(cast: Cast): Sentence {
  const manner = [
    cast.tier > cast.printedTier ? `raised to tier ${cast.tier}` : `tier ${cast.tier}`,
    cast.offParadigm && 'off-paradigm',
    cast.doubled && 'above Magic',
    cast.potential > 0 && `spending ${cast.potential} Potential`,
  ].filter(Boolean);
  const at = cast.targets ? say` at ${listOf(cast.targets)}` : [];
  const rolled =
    cast.faces.length > 0 ? `Rolls ${cast.faces.join(', ')} (wounds on ${woundsOn(cast)})` : 'No dice to roll';
  return say`${casterName(cast.caster)} casts ${cast.name} (${manner.join(', ')})${at}. ${rolled}: ${strong(woundsTaken(cast))}.`;
}

function explain(cast: Cast): Sentence[] {
  const raised = cast.tier > cast.printedTier ? `, raised from its own tier ${cast.printedTier}` : '';
  const results = cast.faces.map((face) => resultOf(cast, face)).join(', ');
  const rolled = cast.faces.length > 0;
  const steps = [
    `${isolate(cast.name)} is cast at tier ${cast.tier}${raised}: ${dice(cast.tier)}.`,
    cast.offParadigm && 'It is from another Paradigm, which adds a die and takes 1 from each result.',
    cast.offParadigm === 'dice-and-threshold' && 'By house rule, that also raises the result that wounds by 1.',
    cast.doubled && `The tier is above the caster's Magic, which doubles the dice to ${diceBeforePotential(cast)}.`,
    cast.potential > 0 && `Spending ${cast.potential} Potential through a Focus leaves ${dice(diceRolled(cast))}.`,
    rolled && `Rolled: ${cast.faces.join(', ')}.`,
    rolled && cast.offParadigm && `Less 1 each: ${results}.`,
    rolled && `Each result of ${threshold(cast)} or less is a wound.`,
  ].filter((step) => typeof step === 'string');
  return [...steps.map((step) => [step]), say`${casterName(cast.caster)} takes ${strong(woundsTaken(cast))}.`];
}

export const castStory = story({
  schema,
  tell,
  explain,
  roll(cast) {
    if (cast.faces.length === 0) return undefined;
    return {
      seat: cast.seat,
      label: cast.name,
      dice: cast.faces.map((face) => [SIDES, face] as const),
      outcomes: () => [{ outcome: String(cast.wounds), of: woundOdds(cast) }],
    };
  },
});
