import type { Book, Field, Place, StepOf } from './book/model.ts';
import { maximumOf, type Sheet, type Spell, storedFields, valuesIn, worked } from './frame.ts';
import { BOOK_LIMITS } from './limits.ts';
import { cutText, type Frame, type Stored, type Value, within } from './values.ts';

/** The copy of a sheet on which an action's changes build up, while its formulas go on seeing the sheet as it was. */
export interface Copy {
  /** What one field holds now. */
  read(on: Place['on'], field: Field): Value;
  write(verb: 'add' | 'set', on: Place['on'], field: Field, value: Value): void;
  /** Brings what has been written within its bounds, and all that depends on it. */
  settle(): void;
  sheet(): Sheet;
}

/** `before` is the frame of `sheet`, and `spell` the action's. */
export function copyOf(book: Book, sheet: Sheet, before: Frame, spell?: Spell): Copy {
  const frame = before.slice(0, book.slots);
  const maxima = book.sheet.map((field) => maximumOf(field, frame));
  // Only what reads a field that has moved is worked out again: an action may settle 200 times.
  const moved = new Uint8Array(book.slots);
  const settled = frame.slice();
  const at = spell ? sheet.spells.indexOf(spell) : -1;
  // By field, its value on each spell. A flag is 0 or 1.
  const columns = new Map<Field, Int32Array>();
  const touched = new Set<Field>();
  const column = (field: Field): Int32Array => {
    const values = columns.get(field) ?? Int32Array.from(sheet.spells, (one) => Number(one[field.name]));
    columns.set(field, values);
    return values;
  };

  function write(verb: 'add' | 'set', on: Place['on'], field: Field, value: Value): void {
    if (on !== 'sheet') {
      const values = column(field);
      const [from, to] = on === 'spell' ? [at, at + 1] : [0, values.length];
      if (verb === 'set') values.fill(Number(value), from, to);
      else for (let index = from; index < to; index++) (values[index] as number) += value as number;
      touched.add(field);
    } else if (verb === 'add') (frame[field.slot] as number) += value as number;
    else if (field.kind === 'text') frame[field.slot] = cutText(value as string, BOOK_LIMITS.text);
    else if (field.options?.includes(value as string) !== false) frame[field.slot] = value;
  }

  function settle(): void {
    moved.fill(0);
    book.sheet.forEach((field, index) => {
      const { kind, slot, reads } = field;
      const stale = (kind === 'counter' || kind === 'formula') && reads.some((read) => moved[read]);
      if (stale && kind === 'formula') frame[slot] = worked(field, frame);
      else if (kind === 'number' || kind === 'counter') {
        if (stale) maxima[index] = maximumOf(field, frame);
        frame[slot] = within(frame[slot] as number, field.min, maxima[index] as number);
      }
      moved[slot] = Number(frame[slot] !== settled[slot]);
      settled[slot] = frame[slot] as Value;
    });
    for (const field of touched) {
      const [values, { min, max }] = [column(field), field];
      for (let index = 0; index < values.length; index++) values[index] = within(values[index] as number, min, max);
    }
    touched.clear();
  }

  function spellAt(one: Spell, index: number): Spell {
    const spell: Record<string, Stored> = { ...one };
    for (const [{ name, type }, values] of columns)
      spell[name] = type === 'flag' ? values[index] === 1 : (values[index] as number);
    return spell as Spell;
  }

  return {
    read: (on, field) => (on === 'sheet' ? frame[field.slot] : column(field)[at]) as Value,
    write,
    settle,
    sheet: () => ({
      ...valuesIn(storedFields(book), frame),
      spells: columns.size > 0 ? sheet.spells.map(spellAt) : sheet.spells,
    }),
  };
}

/** The fields that a place stands for. A position outside its row stands for none. */
export function fieldsAt({ fields, position }: Place, frame: Frame): readonly Field[] {
  const at = position?.(frame);
  return at === undefined ? fields : at < 1 ? [] : fields.slice(at - 1, at);
}

/** Runs an `add` or a `set`. */
export function applyWrites({ kind, writes }: StepOf<'add' | 'set'>, frame: Frame, copy: Copy): void {
  for (const { place, value } of writes) {
    const written = value(frame);
    for (const field of fieldsAt(place, frame)) copy.write(kind, place.on, field, written);
  }
  copy.settle();
}
