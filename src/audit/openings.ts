import type { CoreEvent } from '../core/game/events.ts';
import type { GameState } from '../core/game/state.ts';
import type { Entry } from '../core/proof/entry.ts';
import { findFoe } from '../core/rules/table.ts';
import type { Fault } from './verdict.ts';

/**
 * Checks that sealed hit points were opened as soon as their foe fell or left. The rules check an opening against its
 * commitment, but cannot know that it is late: only afterwards does it show how much the foe could take.
 */
export function watchOpenings(): (before: GameState, entry: Entry) => Fault | undefined {
  /** By foe, the most damage at which play went on around it. */
  const stood = new Map<string, number>();

  return (before, { seq, events }) => {
    const [event] = events as CoreEvent[];
    if (event?.type === 'restored') return undefined;
    if (event?.type === 'foes-opened') {
      const late = event.foes.find(({ foe, hp }) => (stood.get(foe) ?? 0) >= hp);
      for (const { foe } of event.foes) stood.delete(foe);
      return (
        late && {
          check: 'reveal',
          seq,
          detail: `Foe ${late.foe} fought on after it had lost its ${late.hp} hit points.`,
        }
      );
    }
    for (const id of Object.keys(before.sealedHp)) {
      const foe = findFoe(before, id);
      if (!foe)
        return { check: 'reveal', seq, detail: `Foe ${id} has left, and its hit points were not opened first.` };
      if (foe.damage > (stood.get(id) ?? 0)) stood.set(id, foe.damage);
    }
    return undefined;
  };
}
