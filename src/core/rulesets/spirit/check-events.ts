import * as z from 'zod';
import { type RollReport, story } from '../../rules/contract.ts';
import { casterName, listOf, type Part, type Sentence, say, strong } from '../../rules/sentence.ts';
import { type Check, checkSchema, margin, SIDES } from './check.ts';
import { checkOdds } from './odds.ts';
import { BOTCH, CAST_COSTS, resultName, SACRIFICE } from './results.ts';
import { SOURCE_NAMES, sourceSchema } from './sheet.ts';

export const targetSchema = z
  .union([z.string(), z.strictObject({ name: z.string(), abjuration: z.int() })])
  .describe('The id of a caster or a foe, or the name and Abjuration of anything else');

export type Target = z.infer<typeof targetSchema>;

const targetName = (target: Target): Part => (typeof target === 'string' ? casterName(target) : target.name);

/** What each result means, from Botch to Triumph. */
const MEANINGS = {
  Binding: [
    'the spell cannot be cast for the rest of the encounter',
    'the spell is bound, and each cast costs double',
    'the spell is bound',
    'the spell is bound, and casting it is free',
  ],
  Evocation: [
    'the spell rebounds on its caster',
    'the caster halves its Might, pays double or lets it fail',
    'the spell has its full Might',
    'its Might is doubled',
  ],
  Abjuration: [
    'the Might is doubled',
    'the defender takes it all, or halves it and loses a round of casting',
    'the Might is halved, rounding down',
    'the spell does nothing',
  ],
} as const;

type Activity = keyof typeof MEANINGS;

/** "4 + 5 + Fire 3 against Abjuration 2, a Triumph." */
function tellCheck({ dice, ability, tn, result }: Check, abilityName: string, tnName: string): Sentence {
  const outcome = strong(resultName(result));
  if (!dice) return say`a ${outcome}, entered by the GM, not rolled.`;
  return say`${dice.join(' + ')} + ${abilityName} ${ability} against ${tnName} ${tn}, a ${outcome}.`;
}

function explainCheck(activity: Activity, check: Check): Sentence[] {
  const { dice, ability, tn, bands, result } = check;
  const meaning = say`${activity}, a ${strong(resultName(result))}: ${MEANINGS[activity][result] ?? ''}.`;
  if (!dice) return [say`The GM entered the result, so no dice were rolled.`, meaning];
  const needs = bands.map((least, index) => `a ${resultName(index + 1)} ${least}`);
  return [
    say`The dice, ${dice.join(' + ')}, plus ability ${ability}, less TN ${tn}, make ${margin(dice, check)}.`,
    say`The least that each result needs: ${listOf(needs)}. Anything lower is a Botch.`,
    meaning,
  ];
}

function reportCheck(activity: Activity, check: Check & { spell: string }): RollReport | undefined {
  if (!check.dice) return undefined;
  return {
    seat: check.seat,
    label: `${activity} of ${check.spell}`,
    dice: check.dice.map((face) => [SIDES, face]),
    outcomes: () => [{ outcome: resultName(check.result), of: checkOdds(activity, { ...check, entered: undefined }) }],
  };
}

const ACTIVITIES = { binding: 'Binding', abjuration: 'Abjuration' } as const;

/** A binding or an abjuration. An evocation's check is in its `cast`. */
export const checked = story({
  schema: checkSchema.extend({
    activity: z.enum(['binding', 'abjuration']),
    caster: z.string(),
    spell: z.string().describe('The name of the spell'),
    source: sourceSchema.optional().describe('The Source rolled, for a binding'),
  }),
  tell(event) {
    const { source, spell, result } = event;
    const who = casterName(event.caster);
    if (!source) return say`${who} abjures ${spell}: ${tellCheck(event, 'Abjuration', 'Might')}`;
    const roll = tellCheck(event, SOURCE_NAMES[source], 'Complexity');
    const cost = CAST_COSTS[result];
    return cost
      ? say`${who} binds ${spell}: ${roll} It can be cast ${cost.words}.`
      : say`${who} fails to bind ${spell}: ${roll} It is locked for this encounter.`;
  },
  explain: (event) => explainCheck(ACTIVITIES[event.activity], event),
  roll: (event) => reportCheck(ACTIVITIES[event.activity], event),
});

export const cast = story({
  schema: checkSchema.extend({
    caster: z.string(),
    spell: z.string().describe('The name of the spell'),
    school: z.string(),
    targets: z.array(targetSchema),
    cost: z.int().describe('The Spirit paid before the roll'),
    might: z.int().optional().describe('After the result; absent after a Sacrifice, which waits for a choice'),
  }),
  tell(event) {
    const { spell, result, might = 0 } = event;
    const who = casterName(event.caster);
    const targets = listOf(event.targets.map(targetName));
    const evokes = say`${who} evokes ${spell} at ${targets}: ${tellCheck(event, event.school, 'Abjuration')}`;
    if (result === SACRIFICE) return evokes;
    return result === BOTCH
      ? say`${evokes} It rebounds on ${who} with Might ${might}.`
      : say`${evokes} Might ${might}.`;
  },
  explain: (event) => [
    say`${event.spell} costs ${event.cost} Spirit, paid before the roll.`,
    say`The TN is the highest Abjuration among the targets: ${event.tn}.`,
    ...explainCheck('Evocation', event),
  ],
  roll: (event) => reportCheck('Evocation', event),
});
