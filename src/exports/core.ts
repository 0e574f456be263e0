/** `casting-ledger/core`: the rules as pure functions, with no store, clock or dice of their own. */

export { type DiceResult, rollDice } from '../core/dice/roll.ts';
export type { Earlier } from '../core/game/contract.ts';
export { decide, earlierNeeded } from '../core/game/decide.ts';
export { applyEntry, evolve } from '../core/game/evolve.ts';
export type { Occasion } from '../core/game/execute.ts';
export { lift } from '../core/game/lift.ts';
export { BEFORE_CREATION, type GameState } from '../core/game/state.ts';
export { type Command, type Entry, VERSION } from '../core/proof/entry.ts';
export type { Event } from '../core/rules/contract.ts';
export { Refusal } from '../core/rules/refusal.ts';
export { prepareCreation } from '../input/creation.ts';
export { parseDice } from '../input/dice/read.ts';
export { type Prepared, prepare } from '../input/prepare.ts';
export { type BookError, checkRulebook } from '../input/rulebook/read.ts';
export { type OddsView, oddsOf } from '../narrate/odds.ts';
export { entryText } from '../narrate/text.ts';
export { type GameView, viewGame } from '../narrate/views.ts';
