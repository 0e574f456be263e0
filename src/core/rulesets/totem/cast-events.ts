import * as z from 'zod';
import { type RollReport, story } from '../../rules/contract.ts';
import { casterName, counted, listOf, type Sentence, say, strong } from '../../rules/sentence.ts';
import { SOUL_RESULTS, type SoulResult } from './dice.ts';
import { pairsField } from './house-rules.ts';
import { exhaustedOdds, mishapOdds, soulOdds } from './odds.ts';

export const faceField: z.ZodInt = z.int().min(1).max(6);

/** What every event of a cast says about it. */
export const castFields = {
  caster: z.string(),
  seat: z.int().describe('The seat whose roll it was.'),
  totem: z.string(),
  name: z.string().describe("The totem's name."),
};

const targetsSchema = z
  .array(
    z.union([
      z.strictObject({ caster: z.string() }),
      z.strictObject({ foe: z.string() }),
      z.strictObject({ name: z.string() }),
    ]),
  )
  .describe('Casters and foes by id, and anything else by name.');
export type Targets = z.infer<typeof targetsSchema>;

const namesOf = (targets: Targets): Sentence =>
  listOf(
    targets.map((target) =>
      'name' in target ? target.name : casterName('foe' in target ? target.foe : target.caster),
    ),
  );

const at = (targets: Targets | undefined): Sentence => (targets?.length ? say` at ${namesOf(targets)}` : []);

const mishapsText = (count: number): string => (count === 0 ? 'no mishap' : counted(count, 'mishap'));

const PAIRS_EXPLAINED = {
  disjoint: 'Every two dice that match are a mishap, and no die counts twice',
  'per-face': 'Every face that shows more than once is a mishap',
};

export const spellCast = story({
  schema: z.strictObject({
    ...castFields,
    faces: z.array(faceField).describe('The Spell Dice as rolled. Their number is [Dice].'),
    sum: z.int(),
    exhausted: z.int().describe('How many of these dice were exhausted.'),
    mishaps: z.int().describe('How many mishaps the dice bring.'),
    pairs: pairsField.describe('The house rule that the mishaps were counted under.'),
    effect: z.string().optional().describe("The spell's effect, with [Dice] and [Sum] filled in."),
    targets: targetsSchema.optional(),
  }),
  tell: ({ caster, name, faces, sum, mishaps, effect, targets }): Sentence => [
    ...say`${casterName(caster)} casts ${strong(name)}${at(targets)} with `,
    ...say`${counted(faces.length, 'Spell Die', 'Spell Dice')} (${faces.join(', ')}): `,
    ...say`sum ${strong(sum)}, ${mishapsText(mishaps)}.`,
    ...(effect === undefined ? [] : say` Effect: “${effect}”`),
  ],
  explain: ({ faces, sum, exhausted, mishaps, pairs }): Sentence[] => [
    say`The Spell Dice show ${faces.join(', ')}, so [Dice] is ${faces.length} and [Sum] is ${sum}.`,
    say`${faces.length === 1 ? 'A lone die is a mishap on a 6' : PAIRS_EXPLAINED[pairs]}: ${mishapsText(mishaps)}.`,
    say`Dice that show 4, 5 or 6 are exhausted: ${exhausted} of ${faces.length}.`,
    say`The caster cannot heal until a full day of rest.`,
  ],
  roll: ({ seat, name, faces, exhausted, mishaps, pairs }): RollReport => ({
    seat,
    label: name,
    dice: faces.map((face) => [6, face]),
    outcomes: () => [
      { outcome: String(mishaps), of: mishapOdds(faces.length, pairs) },
      { outcome: String(exhausted), of: exhaustedOdds(faces.length) },
    ],
  }),
});

const SOUL_TOLD: Record<SoulResult, string> = {
  fails: 'it fails',
  works: 'it works',
  'works-with-mishap': 'it works, with a mishap',
};

export const soulCast = story({
  schema: z.strictObject({
    ...castFields,
    feature: z.string(),
    power: z.int(),
    sacrifice: z.int().describe('The Damage taken: Power, less Armor if the house rules allow.'),
    face: faceField,
    result: z.enum(SOUL_RESULTS),
    targets: targetsSchema.optional(),
  }),
  tell: ({ caster, name, feature, sacrifice, face, result, targets }): Sentence => [
    ...say`${casterName(caster)} sacrifices ${sacrifice} HP to ${strong(name)}, invokes ${feature}${at(targets)} `,
    ...say`and rolls ${face}: ${strong(SOUL_TOLD[result])}.`,
  ],
  explain: ({ power, sacrifice, face, result }): Sentence[] => [
    sacrifice === power
      ? say`The sacrifice is the soul's Power: ${power}.`
      : say`The sacrifice is the soul's Power of ${power}, less Armor: ${sacrifice}.`,
    say`A soul fails on a 1 and brings a mishap on a 6. The die shows ${face}, so ${SOUL_TOLD[result]}.`,
    say`The caster cannot heal until a full day of rest.`,
  ],
  roll: ({ seat, name, face, result }): RollReport => ({
    seat,
    label: name,
    dice: [[6, face]],
    outcomes: () => [{ outcome: result, of: soulOdds }],
  }),
});

export const targeted = story({
  schema: z.strictObject({ caster: z.string(), totem: z.string(), name: castFields.name, targets: targetsSchema }),
  tell: ({ caster, name, targets }): Sentence =>
    targets.length === 0
      ? say`${casterName(caster)} names no target for ${name}.`
      : say`${casterName(caster)} aims ${name}${at(targets)}.`,
});
