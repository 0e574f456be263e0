import * as z from 'zod';
import { casterField, reference } from '../../rules/fields.ts';
import { refuse } from '../../rules/refusal.ts';
import { type Attempt, makeCheck, requireGmToEnter, resultField } from './check.ts';
import { withoutConcentration } from './duration.ts';
import { command } from './kit.ts';
import { checkOdds } from './odds.ts';
import { BOTCH } from './results.ts';
import { readyCaster } from './rounds.ts';
import { spellOf } from './sheet.ts';
import { complexity } from './spell.ts';

const MOMENTUM_COST = 1;

/** Thaumaturgy: the Source ability against the spell's Complexity. */
export const bind = command({
  summary: 'Bind a researched spell, so that it can be cast in this encounter. Costs 1 Momentum.',
  who: 'owner',
  schema: z.strictObject({ caster: casterField, spell: reference('spell'), result: resultField }),
  check(table, { caster: id, spell: spellId, result }, sender) {
    requireGmToEnter(sender, result);
    const caster = readyCaster(table, sender, id, 'bind');
    const { name, seat, sheet } = caster;
    const spell = spellOf(caster, spellId);
    if (sheet.lockouts.includes(spell.id)) {
      refuse('spell-locked', `${name} botched ${spell.name}, and cannot bind it again in this encounter.`);
    }
    if (sheet.momentum < MOMENTUM_COST) {
      refuse('not-enough-momentum', `${name} has ${sheet.momentum} Momentum; binding costs ${MOMENTUM_COST}.`);
    }
    const { bands } = table.houseRules;
    const attempt: Attempt = { seat, ability: sheet.sourceAbility, tn: complexity(spell), bands, entered: result };
    return { caster, spell, attempt };
  },
  run(move, { caster: { id, sheet }, spell, attempt }) {
    const check = makeCheck(move, attempt);
    move.tell({ type: 'checked', activity: 'binding', caster: id, spell: spell.name, source: sheet.source, ...check });
    move.set(id, { momentum: sheet.momentum - MOMENTUM_COST, acted: true, effects: withoutConcentration(sheet) });
    if (check.result === BOTCH) {
      const otherBinding = sheet.binding?.spell === spell.id ? null : sheet.binding;
      move.set(id, { binding: otherBinding, lockouts: [...sheet.lockouts, spell.id] });
    } else {
      move.set(id, { binding: { spell: spell.id, result: check.result } });
    }
  },
  odds: ({ attempt }) => ({
    cost: [{ of: 'Momentum', amount: MOMENTUM_COST }],
    distributions: [checkOdds('Binding', attempt)],
  }),
});
