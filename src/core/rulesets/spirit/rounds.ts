import { edition } from '../../rules/editions.ts';
import { LIMITS } from '../../rules/limits.ts';
import { advice, refuse } from '../../rules/refusal.ts';
import { actor, type Caster, type Sender } from '../../rules/table.ts';
import type { SpiritMove, SpiritTable } from './kit.ts';
import { NOTHING_USED, requireActive, type Sheet } from './sheet.ts';

type Action = 'bind' | 'cast' | 'transfer';

const DONE: Record<Action, string> = { bind: 'bound', cast: 'cast', transfer: 'rolled to transfer' };

const areCounted = (table: SpiritTable): boolean =>
  edition(table).actionsAreCounted && table.scene.kind === 'encounter';

/** A round has room for `actionsPerRound` binds, as many casts, and one transfer roll. */
export function requireAction(table: SpiritTable, { name, sheet }: Caster<Sheet>, action: Action): void {
  const allowed = action === 'transfer' ? 1 : table.houseRules.actionsPerRound;
  if (!areCounted(table) || allowed === null || sheet[`${action}s`] < allowed) return;
  const times = allowed > 1 ? ` ${allowed} times` : '';
  refuse('turn-over', `${name} has already ${DONE[action]}${times} in round ${table.scene.round}.`);
}

export function useAction(move: SpiritMove, caster: string, action: Action): void {
  if (!areCounted(move.table)) return;
  const count = `${action}s` as const;
  move.set(caster, { [count]: Math.min(move.sheet(caster)[count] + 1, LIMITS.number) });
}

/** The caster, if they can bind or cast at this moment. */
export function readyCaster(table: SpiritTable, sender: Sender, id: string, verb: 'bind' | 'cast'): Caster<Sheet> {
  const caster = actor(table, sender, id);
  const { name, sheet } = caster;
  requireActive(caster, verb);
  // One who fell under edition 1 is still `active`.
  if (edition(table).noBodyIncapacitates && sheet.body === 0) {
    refuse('not-active', `${name} is at 0 Body and cannot ${verb}.`);
  }
  if (table.scene.kind !== 'encounter') {
    refuse(
      'not-in-encounter',
      advice`${name} can only ${verb} in an encounter. A GM begins one with ${{ command: 'start-scene' }}.`,
    );
  }
  if (sheet.castingLost === 'this-round') {
    refuse('casting-lost', `${name} gave up this round's casting to halve a spell, and cannot ${verb}.`);
  }
  requireAction(table, caster, verb);
  return caster;
}

/** The round lost is the first in which the caster has neither acted nor lost their casting already. */
export function loseCasting(move: SpiritMove, caster: string): void {
  const { acted, castingLost, roundsOwed } = move.sheet(caster);
  if (castingLost && edition(move.table).halvingsAddUp) {
    move.set(caster, { roundsOwed: Math.min(roundsOwed + 1, LIMITS.number) });
  } else {
    move.set(caster, { castingLost: acted ? 'next-round' : 'this-round' });
  }
}

/** What a caster has still to lose as another round of the same scene begins. */
function stillLost({ castingLost, roundsOwed }: Sheet): Partial<Sheet> {
  if (castingLost === 'next-round') return { castingLost: 'this-round' };
  return roundsOwed > 0 ? { castingLost: 'this-round', roundsOwed: roundsOwed - 1 } : { castingLost: null };
}

/** Bindings, lock-outs and lost rounds end with their scene. Sustained effects go on. */
export function onTime(move: SpiritMove): void {
  const { scene, houseRules, casters } = move.table;
  const { actionsAreCounted, halvingsAddUp } = edition(move.table);
  const sceneOver = { binding: null, lockouts: [], castingLost: null, ...(halvingsAddUp && { roundsOwed: 0 }) };
  for (const { id, sheet } of casters) {
    const gain = scene.kind === 'encounter' && sheet.status !== 'dead' ? houseRules.momentumPerRound : 0;
    move.set(id, {
      ...(scene.round === 1 ? sceneOver : stillLost(sheet)),
      acted: false,
      ...(actionsAreCounted && NOTHING_USED),
      momentum: Math.min(sheet.momentum + gain, LIMITS.number),
    });
  }
}
