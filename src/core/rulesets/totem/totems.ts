import * as z from 'zod';
import { roomInCatalogue } from '../../rules/catalogue.ts';
import type { CommandRule } from '../../rules/contract.ts';
import { anyCaster, casterField, reference } from '../../rules/fields.ts';
import { invalid, refuse } from '../../rules/refusal.ts';
import { actor, type Caster, casterOf } from '../../rules/table.ts';
import { command } from './kit.ts';
import { totemOf } from './names.ts';
import type { Sheet } from './sheet.ts';
import { checkFeatures, newTotemSchema } from './totem.ts';

function checkIsNewTo(owner: Caster<Sheet>, { name }: { name: string }): void {
  const taken = owner.sheet.totems.some((totem) => totem.name === name);
  if (taken) refuse('name-taken', `${owner.name} already has a totem named ${name}.`);
}

export const giveTotem: CommandRule = command({
  summary: 'Give a caster a totem that holds a spell or a soul.',
  who: 'gm',
  schema: z.strictObject({ caster: anyCaster, totem: newTotemSchema.describe('The spell or soul inside it.') }),
  check(table, { caster, totem }) {
    checkIsNewTo(casterOf(table, caster), totem);
    checkFeatures(totem);
    roomInCatalogue(table, 'totems');
    return { caster, spirit: totem };
  },
  run(move, { caster, spirit }) {
    const id = move.newId('t');
    move.tell({ type: 'totem-given', caster, totem: id, spirit });
    move.set(caster, { totems: [...move.sheet(caster).totems, { id, ...spirit, held: true }] });
  },
});

export const moveTotem: CommandRule = command({
  summary: 'Hold or stow a totem, or give it to another caster.',
  who: 'owner',
  schema: z.strictObject({
    caster: casterField,
    totem: reference('totem').describe('One that the caster owns.'),
    owner: anyCaster.optional().describe('The caster to give it to.'),
    held: z.boolean().optional().describe('Whether it is now in a hand. Left out, that does not change.'),
  }),
  check(table, { caster, totem: id, owner = caster, held }, sender) {
    const { name, sheet } = actor(table, sender, caster);
    const totem = totemOf(table, id);
    if (!sheet.totems.includes(totem)) refuse('not-their-totem', `${totem.name} is not ${name}'s to move.`);
    if (owner !== caster) checkIsNewTo(casterOf(table, owner), totem);
    else if (held === undefined) invalid('held', 'say whether it is held, or name another caster as owner');
    return { caster, totem, owner, held };
  },
  run(move, { caster, totem, owner, held }) {
    move.tell({
      type: 'totem-moved',
      caster,
      totem: totem.id,
      name: totem.name,
      ...(owner !== caster && { owner }),
      ...(held !== undefined && { held }),
    });
    const moved = { ...totem, held: held ?? totem.held };
    const { totems } = move.sheet(caster);
    if (owner === caster) {
      move.set(caster, { totems: totems.map((own) => (own.id === totem.id ? moved : own)) });
    } else {
      move.set(caster, { totems: totems.filter((own) => own.id !== totem.id) });
      move.set(owner, { totems: [...move.sheet(owner).totems, moved] });
    }
  },
});
