import * as z from 'zod';
import { casterField, reference } from '../../rules/fields.ts';
import { refuse } from '../../rules/refusal.ts';
import { actor, type Caster, findCaster } from '../../rules/table.ts';
import { command, type SpiritMove } from './kit.ts';
import { canSustain, type Effect, findSpell, MAX_EFFECTS, type Sheet, spellOf } from './sheet.ts';
import type { Spell } from './spell.ts';

/** The effects that survive their caster binding or casting: all but those that need concentration. */
export const withoutConcentration = (sheet: Sheet): Effect[] => sheet.effects.filter(({ duration }) => duration > 1);

export function requireRoomToSustain({ name, sheet }: Caster<Sheet>, spell: Spell): void {
  if (spell.duration > 0 && withoutConcentration(sheet).length >= MAX_EFFECTS) {
    refuse('limit-reached', `${name} sustains ${MAX_EFFECTS} effects, the most allowed. Dismiss one first.`);
  }
}

/**
 * Starts a spell's lasting effect, if it has one, and gives its id. While a Sacrifice waited for its choice, a GM may
 * have felled the caster, dropped the spell or filled the list; the spell then lands without lasting.
 */
export function sustain(
  move: SpiritMove,
  caster: string,
  spell: Pick<Spell, 'id' | 'name' | 'duration'>,
  targets: number,
): string | undefined {
  const sheet = move.sheet(caster);
  const { name, duration } = spell;
  if (!canSustain(sheet, duration) || !findSpell(sheet, spell.id) || sheet.effects.length >= MAX_EFFECTS) {
    return undefined;
  }
  const id = move.newId('e');
  move.set(caster, { effects: [...sheet.effects, { id, spell: spell.id, name, duration, targets }] });
  return id;
}

/** Frees one target of an effect, which ends with its last. */
export function shakeOff(move: SpiritMove, caster: string, effect: string): void {
  const sheet = findCaster(move.table, caster)?.sheet;
  if (!sheet) return;
  const effects = sheet.effects.map((each) => (each.id === effect ? { ...each, targets: each.targets - 1 } : each));
  move.set(caster, { effects: effects.filter(({ targets }) => targets > 0) });
}

export const dismiss = command({
  summary: 'End a spell that the caster sustains.',
  who: 'owner',
  schema: z.strictObject({
    caster: casterField,
    spell: reference('spell'),
    effect: reference('effect')
      .optional()
      .describe('If the spell has several effects, the id that the sheet shows for one. By default the oldest'),
  }),
  check(table, { caster: id, spell: spellId, effect: effectId }, sender) {
    const caster = actor(table, sender, id);
    const spell = spellOf(caster, spellId);
    const sustained = caster.sheet.effects.filter((effect) => effect.spell === spell.id);
    if (sustained.length === 0) refuse('not-sustained', `${caster.name} is not sustaining ${spell.name}.`);
    const effect =
      sustained.find((each) => effectId === undefined || each.id === effectId) ??
      refuse(
        'not-sustained',
        `${caster.name} sustains ${spell.name} as ${sustained.map((each) => each.id).join(', ')}.`,
      );
    return { caster, effect };
  },
  run(move, { caster, effect }) {
    move.tell({ type: 'dismissed', caster: caster.id, spell: effect.name });
    move.set(caster.id, { effects: caster.sheet.effects.filter(({ id }) => id !== effect.id) });
  },
});
