import { decide } from '../../core/game/decide.ts';
import { evolve } from '../../core/game/evolve.ts';
import { lift } from '../../core/game/lift.ts';
import { firstGm } from '../../core/game/senders.ts';
import { BEFORE_CREATION, type GameState } from '../../core/game/state.ts';
import { sameJson } from '../../core/proof/bytes.ts';
import type { Command } from '../../core/proof/entry.ts';
import { Refusal } from '../../core/rules/refusal.ts';
import type { Caster, Fields } from '../../core/rules/table.ts';
import { prepareCreation } from '../creation.ts';
import { prepare } from '../prepare.ts';

/** Trying a book before it is saved. Nothing here draws a die or stores anything, and each throws a `Refusal`. */

function after(state: GameState, command: Command, seat: number): GameState {
  const dice = (): never => {
    throw new Error(`${command.type} drew a die in a trial.`);
  };
  const events = decide(state, command, { seat, now: state.at, dice });
  if (events instanceof Refusal) throw events;
  return events.reduce(evolve, { ...lift(state), seq: state.seq + 1 });
}

/** The game after a GM's command that rolls nothing. */
export function tried(state: GameState, body: Fields): GameState {
  const gm = firstGm(state);
  return after(state, prepare(state, gm, body).command, gm);
}

/** The game as it would be under another book, even if it is closed. Odds can be asked of it as of any state. */
export const underRulebook = (state: GameState, rulebook: unknown): GameState =>
  tried({ ...state, closed: false }, { type: 'set-rulebook', rulebook });

/** A new game under this book, whose GM plays one caster, `c_1`, with this sheet. */
export function trialGame(rulebook: unknown, sheet: Fields = {}): GameState {
  const created = after(BEFORE_CREATION, prepareCreation({ name: 'A trial', ruleset: 'custom', rulebook }), 1);
  return tried(created, { type: 'add-caster', name: 'The caster', sheet });
}

export interface Loss {
  readonly caster: string;
  /** The name of the spell, if the field is a spell's. */
  readonly spell?: string;
  readonly field: string;
  readonly from: unknown;
  /** What it is cut or reset to. Absent if the field is dropped. */
  readonly to?: unknown;
}

const lost = (was: Fields, now: Fields): Pick<Loss, 'field' | 'from' | 'to'>[] =>
  Object.entries(was).flatMap(([field, from]) => {
    const to = Object.hasOwn(now, field) ? now[field] : undefined;
    return field === 'spells' && Array.isArray(from) ? [] : sameJson(from, to) ? [] : { field, from, to };
  });

/** Each value that does not carry over from a game to what `underRulebook` made of it. */
export function lossesBetween(before: GameState, then: GameState): Loss[] {
  return before.casters.flatMap(({ id: caster, sheet }, index) => {
    const { sheet: now } = then.casters[index] as Caster;
    const ofSpells = (sheet.spells as Fields[]).flatMap((spell, at) =>
      lost(spell, (now.spells as Fields[])[at] ?? {}).map((loss) => ({ spell: String(spell.name), ...loss })),
    );
    return [...lost(sheet, now), ...ofSpells].map((loss) => ({ caster, ...loss }));
  });
}
