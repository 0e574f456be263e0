import * as z from 'zod';
import { edition } from '../../rules/editions.ts';
import { casterField } from '../../rules/fields.ts';
import { LIMITS } from '../../rules/limits.ts';
import { refuse } from '../../rules/refusal.ts';
import { casterName, say } from '../../rules/sentence.ts';
import { actor, type Caster, type Scene, type Table } from '../../rules/table.ts';
import { command, type DefiantMove } from './events.ts';
import type { Sheet } from './sheet.ts';

/** Only an encounter limits a caster to one turn a round. */
const hasHadTurn = (sheet: Sheet, scene: Scene): boolean => scene.kind === 'encounter' && sheet.turnEnded;

function requireTurnLeft({ scene }: Table<Sheet, unknown>, { name, sheet }: Caster<Sheet>): void {
  if (hasHadTurn(sheet, scene)) refuse('turn-over', `${name} has already ended their turn in round ${scene.round}.`);
}

/** The Potential that a caster holds after their turn is the next turn's, and not yet theirs to use. */
export function requireTurn(table: Table<Sheet, unknown>, caster: Caster<Sheet>): void {
  if (edition(table).endedTurnsAreOver) requireTurnLeft(table, caster);
}

/** The sheet once its turn in `scene` is over: unspent Potential is lost, but for what Invoke keeps. */
export function afterTurn(sheet: Sheet, scene: Scene): Sheet {
  if (hasHadTurn(sheet, scene)) return sheet;
  const kept = sheet.invoked ? Math.min(sheet.potential, sheet.magic) : 0;
  const potential = Math.min(sheet.potentialPerTurn + kept, LIMITS.number);
  return { ...sheet, potential, invoked: false, turnEnded: scene.kind === 'encounter' };
}

/**
 * A new round, or the end of an encounter, ends each turn that is still running. Any other change of scene ends no
 * turn, so that what a caster has prepared lasts into the new scene; it only makes up Potential that was spent.
 */
export function onTime(move: DefiantMove, previous: Scene): void {
  const turnsEnd = move.table.scene.round > 1 || previous.kind === 'encounter';
  for (const { id, sheet } of move.table.casters) {
    const next = turnsEnd
      ? afterTurn(sheet, previous)
      : { potential: Math.max(sheet.potential, sheet.potentialPerTurn) };
    move.set(id, { ...next, turnEnded: false });
  }
}

export const invoke = command({
  summary: 'Take the Invoke action, to keep unspent Potential, up to Magic, for the next turn.',
  who: 'owner',
  schema: z.strictObject({ caster: casterField }),
  check(table, { caster }, sender) {
    requireTurn(table, actor(table, sender, caster));
    return caster;
  },
  run(move, caster) {
    move.tell({ type: 'invoked', caster });
    move.set(caster, { invoked: true });
  },
});

export const endTurn = command({
  summary: "End the caster's turn, which renews their Potential.",
  who: 'owner',
  schema: z.strictObject({ caster: casterField }),
  approval: {
    needed: (table) => table.scene.kind !== 'encounter',
    asks: ({ caster }) => say`the end of ${casterName(caster)}'s turn`,
  },
  check(table, { caster }, sender) {
    requireTurnLeft(table, actor(table, sender, caster));
    return caster;
  },
  run(move, caster) {
    move.set(caster, afterTurn(move.sheet(caster), move.table.scene));
  },
});
