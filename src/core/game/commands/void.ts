import * as z from 'zod';
import { seqField } from '../../rules/fields.ts';
import { LIMITS } from '../../rules/limits.ts';
import { advice, attempt, refuse } from '../../rules/refusal.ts';
import { gameRule } from '../contract.ts';
import { concernOf, playWithout } from '../rewind.ts';
import type { GameState } from '../state.ts';
import { tableChanges } from '../table-changes.ts';
import { pastEntry } from './disputes.ts';

/**
 * The entry from which play must be decided again. The state just before it must owe nothing to a voided entry, so
 * every void made since takes it back to that void's own target.
 */
export function voidStart(state: GameState, target: number): number {
  pastEntry(state, target);
  if (target === 0) refuse('not-voidable', 'The creation of the game cannot be voided.');
  if (state.voided[target]) refuse('already-voided', `#${target} was voided in #${state.voided[target]}.`);
  const instead = advice`Put it right with ${{ command: 'change' }}, giving it as the cause.`;
  if (state.seq + 1 - target > LIMITS.voidReach) {
    refuse('too-far-back', [`A void reaches ${LIMITS.voidReach} entries back. `, ...instead]);
  }
  // Integer keys come in rising order, so this visits the latest first.
  const start = Object.entries(state.voided).reduceRight(
    (from, [entry, by]) => (by >= from ? Math.min(from, Number(entry)) : from),
    target,
  );
  if (state.seq - start >= LIMITS.voidReplay) {
    refuse('too-far-back', [
      `With the voids that overlap it, this reaches over ${LIMITS.voidReplay} entries. `,
      ...instead,
    ]);
  }
  return start;
}

export const voidCommand = gameRule({
  summary: 'Make the game what it would be without an entry, which stays on the record.',
  who: 'gm',
  concerns: 'record',
  needs(state, { entry }) {
    const from = typeof entry === 'number' && attempt(() => voidStart(state, entry));
    return typeof from === 'number' ? { from, to: state.seq, before: true } : undefined;
  },
  schema: z.strictObject({
    entry: seqField,
    cascade: z.boolean().describe('Also void the later entries that depend on it.').optional(),
  }),
  check(state, { entry, cascade }, _, { rules, now, earlier }) {
    const start = voidStart(state, entry);
    const target = earlier?.entries[entry - start];
    if (!earlier?.before || !target) throw new Error('A void was not given the entries that it needs.');
    if (concernOf(rules, target) !== 'play')
      refuse('not-voidable', `Only play can be voided, and #${entry} is about the game, a seat or another entry.`);

    const { table, dependents } = playWithout(rules, earlier.before, earlier.entries, state, entry);
    if (dependents.length > 0 && !cascade) {
      const list = dependents.map((seq) => `#${seq}`).join(', ');
      const detail = advice`Later entries depend on #${entry}: ${list}. ${{ switchOn: 'cascade' }} to void them too.`;
      refuse('has-dependents', detail, { dependents });
    }
    return { entry, dependents, changes: tableChanges(state, table, now) };
  },
  run(move, { changes, ...voided }) {
    move.record({ type: 'voided', ...voided });
    changes.forEach(move.record);
  },
});
