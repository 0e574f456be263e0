import * as z from 'zod';
import { type RollReport, story } from '../../rules/contract.ts';
import { casterName, counted, type Sentence, say, strong } from '../../rules/sentence.ts';
import { castFields, faceField } from './cast-events.ts';
import { MAX_TABLE_ROLLS, type Mishap, mishapOn, type TableRoll } from './dice.ts';
import { tableOdds } from './odds.ts';
import { type Nature, natureField } from './totem.ts';

const tableRoll = z.strictObject({
  face: faceField.describe('The entry of the mishap table.'),
  rounds: faceField.optional().describe("The Condition's length."),
  mutation: z.int().optional().describe('The face rolled on the table of Mutations.'),
});

/** All the mishaps of a cast are one event that gives each name once, so that a long run of sixes stays small. */
const mishapsSchema = z.strictObject({
  ...castFields,
  nature: natureField,
  damage: z.int().describe("What each 4 deals: a spell's [Sum] or a soul's Power."),
  mishaps: z.array(
    z.strictObject({
      rolls: z.array(tableRoll).describe('The rolls on the mishap table, in order.'),
      stopped: z.literal(true).optional().describe(`Rolls were still owed after ${MAX_TABLE_ROLLS}, and were dropped.`),
    }),
  ),
  mutations: z
    .strictObject({ sides: z.int(), rows: z.array(z.strictObject({ face: z.int(), text: z.string() })) })
    .optional()
    .describe('The size of the table of Mutations, and those of its rows that were rolled.'),
});
type Mishaps = z.infer<typeof mishapsSchema>;

const ASTRAY: Record<Nature, (caster: string) => Sentence> = {
  harmful: (caster: string) => say`the cast turns on ${casterName(caster)}`,
  beneficial: () => say`the cast goes to an enemy`,
  other: () => say`the cast fizzles`,
};

const TOLD: Record<Mishap, (event: Mishaps, roll: TableRoll) => Sentence> = {
  shunned: ({ caster }) => say`spirits shun ${casterName(caster)} until a full day of rest`,
  astray: ({ caster, nature }) => ASTRAY[nature](caster),
  condition: (_, { rounds }) => say`a Condition for ${counted(rounds ?? 0, 'round')}`,
  damage: ({ damage }) => say`${damage} Damage, ignoring Armor`,
  mutation: ({ mutations }, { mutation }) => {
    const row = mutations?.rows.find(({ face }) => face === mutation);
    return say`a permanent Mutation${row ? ` (${row.text})` : ''}`;
  },
  twice: () => say`roll twice more`,
};

const ONLY_ONCE: readonly Mishap[] = ['shunned', 'astray'];

/** A sentence for each roll on the table. */
function steps(event: Mishaps): Sentence[] {
  const all = event.mishaps.flatMap(({ rolls }) => rolls);
  const step = (roll: TableRoll): Sentence => {
    const mishap = mishapOn(roll.face);
    const repeat = ONLY_ONCE.includes(mishap) && all.find(({ face }) => face === roll.face) !== roll;
    return say`${strong(`Mishap ${roll.face}`)}: ${repeat ? 'nothing more, as it applies once' : TOLD[mishap](event, roll)}.`;
  };
  return event.mishaps.flatMap(({ rolls, stopped }) => [
    ...rolls.map(step),
    ...(stopped ? [say`This mishap stops at ${MAX_TABLE_ROLLS} rolls on the table.`] : []),
  ]);
}

function diceOf({ face, rounds, mutation }: TableRoll, { mutations }: Mishaps): [number, number][] {
  const dice: [number, number][] = [[6, face]];
  if (rounds !== undefined) dice.push([6, rounds]);
  if (mutation !== undefined && mutations) dice.push([mutations.sides, mutation]);
  return dice;
}

export const mishapsRolled = story({
  schema: mishapsSchema,
  tell: (event: Mishaps): Sentence => steps(event).flatMap((step, index) => (index === 0 ? step : [' ', ...step])),
  explain: steps,
  roll: (event: Mishaps): RollReport => {
    const rolls = event.mishaps.flatMap((mishap) => mishap.rolls);
    return {
      seat: event.seat,
      label: `Mishaps of ${event.name}`,
      dice: rolls.flatMap((roll) => diceOf(roll, event)),
      outcomes: () => rolls.map(({ face }) => ({ outcome: mishapOn(face), of: tableOdds })),
    };
  },
});

export const subjectField = z.enum(['enemy', 'condition', 'mutation']);
export type Subject = z.infer<typeof subjectField>;

const DESCRIBED: Record<Subject, string> = {
  enemy: 'cast goes to this enemy',
  condition: 'Condition',
  mutation: 'Mutation',
};

export const described = story({
  schema: z.strictObject({
    caster: z.string(),
    subject: subjectField,
    text: z.string(),
    stopsCasting: z.literal(true).optional(),
  }),
  tell: ({ caster, subject, text, stopsCasting }): Sentence =>
    say`${casterName(caster)}'s ${DESCRIBED[subject]}${stopsCasting ? ', which stops them casting' : ''}: “${text}”`,
});
