import * as z from 'zod';
import { addedIn } from '../../rules/editions.ts';
import { amount, itemId, namedNumber, newName, term } from '../../rules/fields.ts';
import { invalid } from '../../rules/refusal.ts';
import { isolate } from '../../rules/sentence.ts';

export const DURATIONS = ['instant', 'while concentrating', 'until incapacitated', 'until dismissed'] as const;

export const harmlessField = addedIn(2, z.boolean())
  .optional()
  .describe('Its Might deals no harm, as with a charm or a ward');

/** What a caster chooses when they research a spell. */
export const spellFields = {
  name: newName('spell'),
  school: term('school').describe('The School whose ability evokes it, such as Fire'),
  might: amount().describe('Its damage, and the TN to abjure it'),
  range: amount().describe('10 m a point; 0 is self or touch'),
  area: amount().describe('10 m of radius a point; 0 is one target'),
  duration: namedNumber(DURATIONS).describe(
    '0 instant, 1 while concentrating, 2 until incapacitated, 3 until dismissed',
  ),
  harmless: harmlessField,
};

export const spellSchema = z.strictObject({ id: itemId, ...spellFields });

export type Spell = z.infer<typeof spellSchema>;
type Attributes = Pick<Spell, 'might' | 'range' | 'area' | 'duration'>;

const METRES_A_POINT = 10;

export const complexity = ({ might, range, area, duration }: Attributes): number => might + range + area + duration;

/** Whether two spells are one in all but name. */
export const areTwins = (a: Spell, b: Spell): boolean =>
  (['school', 'might', 'range', 'area', 'duration'] as const).every((field) => a[field] === b[field]);

/** Refuses a spell with no points in it. `field` is where it was typed. */
export function requirePoints(spell: Omit<Spell, 'id'>, field: string): void {
  if (complexity(spell) < 1) invalid(field, `${spell.name} needs at least 1 point in might, range, area or duration`);
}

/** "Fire, Might 4, range 10 m, one target, instant, Complexity 5". */
export const spellDetail = (spell: Omit<Spell, 'id'>): string =>
  [
    isolate(spell.school),
    `Might ${spell.might}${spell.harmless ? ' (harmless)' : ''}`,
    spell.range === 0 ? 'self or touch' : `range ${spell.range * METRES_A_POINT} m`,
    spell.area === 0 ? 'one target' : `radius ${spell.area * METRES_A_POINT} m`,
    DURATIONS[spell.duration],
    `Complexity ${complexity(spell)}`,
  ].join(', ');
