import * as z from 'zod';
import { edition } from '../../rules/editions.ts';
import { casterField, reference } from '../../rules/fields.ts';
import { refuse } from '../../rules/refusal.ts';
import { type Attempt, makeCheck, requireGmToEnter, resultField } from './check.ts';
import { withoutConcentration } from './duration.ts';
import { command, type SpiritTable } from './kit.ts';
import { checkOdds } from './odds.ts';
import { BOTCH } from './results.ts';
import { readyCaster, useAction } from './rounds.ts';
import { findSpell, spellOf } from './sheet.ts';
import { areTwins, complexity, type Spell } from './spell.ts';

const MOMENTUM_COST = 1;

/** Whether a botch of one spell is a botch of the other. */
const isSame = (table: SpiritTable, spell: Spell, other: Spell | undefined): boolean =>
  other === spell || (other !== undefined && edition(table).lockoutCoversTwins && areTwins(spell, other));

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
    const botched = sheet.lockouts.map((id) => findSpell(sheet, id)).find((other) => isSame(table, spell, other));
    if (botched) {
      const twin = botched === spell ? '' : `, which is ${spell.name} in all but name`;
      refuse('spell-locked', `${name} botched ${botched.name}${twin}, and cannot bind it again in this encounter.`);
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
    useAction(move, id, 'bind');
    if (check.result === BOTCH) {
      const otherBinding = isSame(move.table, spell, findSpell(sheet, sheet.binding?.spell)) ? null : sheet.binding;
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
