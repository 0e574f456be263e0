import { LIMITS } from '../../rules/limits.ts';
import { refuse } from '../../rules/refusal.ts';
import { actor, type Caster, type Sender } from '../../rules/table.ts';
import type { SpiritMove, SpiritTable } from './kit.ts';
import { requireActive, type Sheet } from './sheet.ts';

/** The caster, if they can bind or cast at this moment. */
export function readyCaster(table: SpiritTable, sender: Sender, id: string, verb: 'bind' | 'cast'): Caster<Sheet> {
  const caster = actor(table, sender, id);
  requireActive(caster, verb);
  if (table.scene.kind !== 'encounter') {
    refuse('not-in-encounter', `${caster.name} can only ${verb} in an encounter. A GM begins one with start-scene.`);
  }
  if (caster.sheet.castingLost === 'this-round') {
    refuse('casting-lost', `${caster.name} gave up this round's casting to halve a spell, and cannot ${verb}.`);
  }
  return caster;
}

/** The round lost is this one, unless the caster has already bound or cast in it. */
export function loseCasting(move: SpiritMove, caster: string): void {
  move.set(caster, { castingLost: move.sheet(caster).acted ? 'next-round' : 'this-round' });
}

/** Bindings, lock-outs and lost rounds end with their scene. Sustained effects go on. */
export function onTime(move: SpiritMove): void {
  const { scene, houseRules, casters } = move.table;
  const newScene = scene.round === 1;
  for (const { id, sheet } of casters) {
    const gain = scene.kind === 'encounter' && sheet.status !== 'dead' ? houseRules.momentumPerRound : 0;
    move.set(id, {
      ...(newScene && { binding: null, lockouts: [] }),
      acted: false,
      castingLost: !newScene && sheet.castingLost === 'next-round' ? 'this-round' : null,
      momentum: Math.min(sheet.momentum + gain, LIMITS.number),
    });
  }
}
