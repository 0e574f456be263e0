import * as z from 'zod';
import { type Holder, kindsOf, otherKeys } from '../../core/rulesets/custom/book/fields.ts';
import { MOMENTS } from '../../core/rulesets/custom/book/model.ts';
import type { ACTION_KEYS, BOOK_KEYS } from '../../core/rulesets/custom/book/read.ts';
import { NAME } from '../../core/rulesets/custom/book/scope.ts';
import { kindsAllowed, STEP_KEYS } from '../../core/rulesets/custom/book/steps.ts';
import { BOOK_LIMITS } from '../../core/rulesets/custom/limits.ts';
import { MOST } from '../../core/rulesets/custom/values.ts';

/** The shape of a book, for an editor to complete it by. Only the reader can check its formulas and names. */

type Shape<K extends readonly string[]> = Record<K[number], z.ZodType>;

export function rulebookSchema(): object {
  const integer = z.int().min(-MOST).max(MOST);
  const line = z.string().max(BOOK_LIMITS.text);
  const long = z.string().max(BOOK_LIMITS.formula);
  const formula = z.union([long, integer, z.boolean()]);
  const name = z.string().regex(NAME).max(BOOK_LIMITS.name);
  const registry = z.registry<{ id?: string; description?: string }>();
  const about = (schema: z.ZodType, description: string): z.ZodType =>
    schema.clone().register(registry, { description });
  const named = (id: string, schema: z.ZodType): z.ZodType => schema.register(registry, { id });
  const ordered = (value: z.ZodType, key: z.ZodString = name): z.ZodType =>
    z.union([z.record(key, value), z.array(z.record(key, value))]);

  const fieldKeys = {
    number: about(formula, 'A whole number, and its default. In an input, ask makes it required.'),
    counter: about(formula, 'A number from 0 up to this maximum.'),
    flag: about(formula, 'Yes or no, and its default.'),
    choice: about(z.array(line).min(1).max(BOOK_LIMITS.options), 'One of these options. The first is the default.'),
    text: about(line, 'A line of text, and its default.'),
    dice: about(z.union([line, integer]), 'Plain dice such as 2d6+1, and their default. 0 is none.'),
    formula: about(formula, 'Worked out whenever it is read.'),
    min: about(integer, 'The least that it can be.'),
    max: about(integer, 'The most that it can be.'),
    start: about(formula, 'What a new caster has. By default, full.'),
    size: about(z.int().min(1).max(BOOK_LIMITS.size), 'Makes a row of this many, with n as the position.'),
    declare: about(z.boolean(), 'Its player can set it with declare.'),
    label: about(line, 'What sheets and forms call it.'),
  };
  const oneOf = <K extends string>(keys: Record<K, z.ZodType>, kind: K, others: readonly K[]): z.ZodType =>
    z.strictObject({ [kind]: keys[kind], ...Object.fromEntries(others.map((key) => [key, keys[key].optional()])) });
  const fields = (holder: Holder): z.ZodType =>
    ordered(
      named(`${holder}Field`, z.union(kindsOf(holder).map((kind) => oneOf(fieldKeys, kind, otherKeys(holder, kind))))),
    );

  const places = named('places', ordered(formula, long));
  const stepKeys = {
    if: about(formula, 'The step is skipped unless this is true.'),
    roll: about(long, 'name = dice, as in total = 2d6 + (wits). A formula goes in brackets.'),
    cap: about(integer, 'A higher total counts as this. Dice that explode must have one.'),
    show: about(long, 'name = formula. Names a number, and tells it.'),
    outcome: about(name, 'Names and tells the first of its cases that is true.'),
    cases: about(ordered(formula, line), 'A formula for each case. The last is otherwise.'),
    add: places,
    set: places,
    say: about(long, 'Words to tell, in which each {formula} is filled in.'),
    each: about(formula, 'Runs its steps this many times, with n counting from 1.'),
    steps: z.lazy((): z.ZodType => inner),
  };
  const steps = (id: string, where: Parameters<typeof kindsAllowed>[0]): z.ZodType =>
    z.array(named(id, z.union(kindsAllowed(where).map((kind) => oneOf(stepKeys, kind, ['if', ...STEP_KEYS[kind]])))));
  const [inner, timed] = [steps('innerStep', 'inside an each'), steps('timedStep', 'in when')];

  const action: Shape<typeof ACTION_KEYS> = {
    label: about(line, 'A line for forms and Discord.'),
    spell: about(z.boolean(), 'It takes one of the caster’s spells.'),
    inputs: about(fields('inputs'), 'What the player may give.'),
    let: about(ordered(formula), 'Formulas by name.'),
    needs: about(
      z.array(z.strictObject({ that: formula, else: long })),
      'The first that is false refuses, with its words.',
    ),
    spend: places,
    approval: about(formula, 'If true, a player waits for a GM’s yes.'),
    steps: about(steps('step', 'in an action'), 'What happens, in order.'),
  };
  const nested = (cell: z.ZodType): z.ZodType => z.union([z.array(cell).min(1), z.record(z.string(), cell)]);
  const cell = named('cell', z.union([line, integer, z.boolean(), z.lazy((): z.ZodType => nested(cell))]));
  const book: Shape<typeof BOOK_KEYS> = {
    name: about(line, 'The system’s name.'),
    credit: about(long, 'Shown with the game.'),
    tables: about(z.record(name, nested(cell)), 'Lists and maps for formulas to look things up in.'),
    sheet: about(fields('sheet'), 'A caster’s fields, each defined before it is used.'),
    spell: about(fields('spell'), 'Each spell’s fields.'),
    harm: about(z.array(z.string()), 'The numbers and counters that harm lowers, in order. Healing raises the last.'),
    alerts: about(z.array(z.strictObject({ if: formula, say: line })), 'What the GM is told when it becomes true.'),
    when: about(
      z.strictObject(Object.fromEntries(MOMENTS.map((moment) => [moment, timed.optional()]))),
      'What time does to every caster.',
    ),
    actions: about(
      ordered(named('action', z.strictObject(action).partial())),
      'By name. Call the main ones cast, recover and rest.',
    ),
  };
  const schema = z.strictObject(book).partial().required({ name: true, actions: true });
  return { title: 'A rulebook', ...z.toJSONSchema(schema, { target: 'draft-7', metadata: registry }) };
}
