import * as z from 'zod';
import type { Ruleset } from '../../rules/contract.ts';
import { anyCaster, seatField, term } from '../../rules/fields.ts';
import { LIMITS } from '../../rules/limits.ts';
import { refuse } from '../../rules/refusal.ts';
import { casterOf, seatOf } from '../../rules/table.ts';
import { type GameRule, gameRule } from '../contract.ts';
import { promptRule } from '../move.ts';
import { keeping, sheetInput, withIds } from '../sheet-input.ts';

export const casterCommands = ({ sheet: rule }: Ruleset): Record<string, GameRule> => ({
  'add-caster': gameRule({
    summary: 'Add a caster. Fields left out of the sheet get defaults that let it cast.',
    who: 'gm',
    schema: z.strictObject({
      name: term('caster'),
      seat: seatField.describe('Who plays it. By default, you.').optional(),
      sheet: sheetInput(rule).default({}),
    }),
    check(state, { name, seat, sheet }, sender) {
      if (state.casters.some((caster) => caster.name === name)) {
        refuse('name-taken', `There is a caster called “${name}” already.`);
      }
      if (state.casters.length >= LIMITS.casters) {
        refuse('limit-reached', `A game has at most ${LIMITS.casters} casters. Retire one first.`);
      }
      const owner = seatOf(state, seat ?? sender.seat).seat;
      const made = rule.reconcile(rule.create(withIds(rule, state, sheet)), name);
      return { name, seat: owner, sheet: keeping(sheet, made, name) };
    },
    run: (move, caster) => move.record({ type: 'caster-added', caster: move.newId('c'), ...caster }),
  }),

  'assign-caster': gameRule({
    summary: 'Hand a caster, with the prompts that wait for it, to another seat.',
    who: 'gm',
    schema: z.strictObject({ caster: anyCaster, seat: seatField }),
    check: (state, { caster, seat }) => ({ caster: casterOf(state, caster).id, seat: seatOf(state, seat).seat }),
    run(move, { caster, seat }) {
      move.record({ type: 'caster-assigned', caster, seat });
      for (const prompt of move.table.prompts) {
        if (prompt.caster !== caster || promptRule(move.rules, prompt).for !== 'caster') continue;
        move.record({ type: 'prompt-opened', prompt: { ...prompt, options: [...prompt.options], seat } });
      }
    },
  }),

  'retire-caster': gameRule({
    summary: 'Take a caster out of the game, freeing its name and place.',
    who: 'gm',
    schema: z.strictObject({ caster: anyCaster }),
    check: (state, { caster }) => casterOf(state, caster).id,
    run(move, caster) {
      for (const prompt of move.table.prompts) if (prompt.caster === caster) move.close(prompt.id);
      move.record({ type: 'caster-retired', caster });
    },
  }),
});
