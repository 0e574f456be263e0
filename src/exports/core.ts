/** `casting-ledger/core`: the rules as pure functions, with no store, clock or dice of their own. */

export type { Earlier } from '../game/book.ts';
export { prepareCreation } from '../game/create.ts';
export { decide, earlierNeeded } from '../game/decide.ts';
export { applyEntry, evolve } from '../game/evolve.ts';
export type { Occasion } from '../game/execute.ts';
export { type OddsView, oddsOf } from '../game/odds.ts';
export { type Prepared, prepare } from '../game/prepare.ts';
export { BEFORE_CREATION, type GameState } from '../game/state.ts';
export { entryText } from '../narrate/text.ts';
export { type GameView, viewGame } from '../narrate/views.ts';
export type { Command, Entry } from '../proof/entry.ts';
export type { Event } from '../rules/contract.ts';
export { parseDice } from '../rules/dice/notation.ts';
export { type DiceResult, rollDice } from '../rules/dice/roll.ts';
export { Refusal } from '../rules/refusal.ts';
