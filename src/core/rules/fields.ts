import * as z from 'zod';
import { addedIn } from './editions.ts';
import { LIMITS } from './limits.ts';

/**
 * The fields that commands are made of. Their schemas only validate, with no transform and no Unicode table, since the
 * audit runs them again on old entries. The `x-` marks tell `input/tidy.ts` how to tidy what was typed beforehand,
 * and tell forms and Discord what to offer.
 */

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what a name must not hold
export const CONTROLS = /[\u0000-\u001f\u007f-\u009f\u2028-\u202e\u2066-\u2069]/;

function characters(max: number): z.ZodString {
  return z
    .string()
    .min(1, 'must not be empty')
    .refine((value) => value.length <= max || [...value].length <= max, `must be at most ${max} characters`);
}

/** One line of up to 80 characters, or `max`. */
export function line(max: number = LIMITS.name): z.ZodString {
  return characters(max)
    .refine((value) => !CONTROLS.test(value), 'must not hold control characters')
    .meta({ maxLength: max, 'x-text': 'line' });
}

/** Up to 2,000 characters, on any number of lines. */
export const prose: z.ZodString = characters(LIMITS.text).meta({ maxLength: LIMITS.text, 'x-text': 'prose' });

/**
 * A name that may be new, such as a school or a spell being learned. If it matches a name that the ruleset's `names`
 * gives for `kind`, it arrives spelled as that one is, so rules compare names with `===`.
 */
export const term = (kind: string, max: number = LIMITS.name): z.ZodString => line(max).meta({ 'x-term': kind });

/** A `term` that gives something its name, which must not pass for an id or for another's name. */
export const newName = (kind: string): z.ZodString => term(kind).meta({ 'x-new': true });

/** The name or id of something that exists, out of the ruleset's `names` for `kind`. It arrives as the id. */
export const reference = (kind: string): z.ZodString => line().meta({ 'x-reference': kind });

/** The caster who acts. */
export const casterField: z.ZodString = reference('caster').meta({ 'x-own': true });

/** Any caster. */
export const anyCaster: z.ZodString = reference('caster');

/** Any caster or foe. */
export const anyTarget: z.ZodString = reference('target');

/** A caster who acts or, for a GM, a foe. */
export const ownTargetField: z.ZodString = anyTarget.meta({ 'x-own': true });

export const targetsField: z.ZodArray<z.ZodString> = z.array(anyTarget).min(1).max(LIMITS.targets);

/** `rest`'s choice of casters. */
export const castersField: z.ZodArray<z.ZodString> = z.array(casterField).min(1).max(LIMITS.casters);

/** A seat's number. Its name is accepted too, and arrives as the number. */
export const seatField: z.ZodInt = z.int().min(1).max(LIMITS.entries).meta({ 'x-reference': 'seat' });

export const seqField: z.ZodInt = z.int().min(0).max(LIMITS.entries);

/** A whole number on a sheet. */
export const amount = (min: number = 0, max: number = LIMITS.number): z.ZodInt => z.int().min(min).max(max);

/** The id of an item in one of a sheet's lists. */
export const itemId: z.ZodString = z
  .string()
  .regex(/^[a-z]_\d{1,6}(_\d{1,5})?$/, 'must be an id such as s_12')
  .meta({ 'x-id': true });

/** A field that forms and Discord offer to GMs alone. The rule that reads it refuses anyone else. */
export const gmOnly = <Z extends z.ZodType>(field: Z): Z => field.meta({ 'x-gm-only': true });

/** A number from `first` up, each of whose values has a name. */
export const namedNumber = (names: readonly string[], first: number = 0): z.ZodInt =>
  amount(first, first + names.length - 1).meta({ 'x-names': names });

/** The sheet's record of which of its `declarable` switches a GM turned off. */
export const imposedField = (switches: readonly string[]): z.ZodArray<z.ZodEnum> =>
  addedIn(2, z.array(z.enum(switches)).max(switches.length)).describe(
    'The switches that a GM turned off, which take a GM’s yes to turn on',
  );

export const refField = z
  .string()
  .max(500)
  .regex(/^[hH][tT][tT][pP][sS]?:\/\/[!#-;=?-~\u00a1-\u2027\u3000-\ufefe]+$/, 'must be an http or https address')
  .meta({ 'x-text': 'line', description: 'The address of the forum post that this belongs to.' })
  .optional();

/** It arrives in its stored form, which the ruleset checks. */
export const rulebookField = z.union([z.string(), z.looseObject({})]).meta({
  'x-rulebook': true,
  description: 'YAML text, an object, or the name of a bundled book such as 5e.',
});
