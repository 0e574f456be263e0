import type { GameCommand } from '../core/game/contract.ts';
import { rulesOf } from '../core/game/rules.ts';
import type { GameState } from '../core/game/state.ts';
import { advice, refuse } from '../core/rules/refusal.ts';

/** Whether a command is worth offering. A closed game takes few, and an open one cannot be opened. */
export function isOffered({ ruleset, closed }: GameState, type: string): boolean {
  return closed ? rulesOf({ ruleset }).commands.get(type)?.rule.whenClosed === true : type !== 'reopen-game';
}

/** Refuses before anyone has filled in a form that a closed game would not take. */
export function requireOpenFor({ closed }: GameState, { rule }: GameCommand): void {
  if (!closed || rule.whenClosed) return;
  refuse('game-closed', advice`This game is closed. A GM can open it again with ${{ command: 'reopen-game' }}.`);
}
