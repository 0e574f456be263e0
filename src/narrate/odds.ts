import { check } from '../core/game/execute.ts';
import { lift } from '../core/game/lift.ts';
import { rulesOf } from '../core/game/rules.ts';
import type { GameState } from '../core/game/state.ts';
import { refuse } from '../core/rules/refusal.ts';
import { prepare } from '../input/prepare.ts';
import { type OddsView, viewDistribution } from './odds-view.ts';

export * from './odds-view.ts';

/** The exact odds of a request, which is checked as if it were sent. Draws no dice. Throws a `Refusal`. */
export function oddsOf(stored: GameState, caller: number, body: unknown): OddsView {
  const state = lift(stored);
  const rules = rulesOf(state);
  const { command, seat, via } = prepare(state, caller, body);
  const noDice = (): never => refuse('no-dice', `This ${command.type} rolls no dice, so it has no odds.`);
  if (!rules.commands.get(command.type)?.rule.odds) noDice();
  const { found, plan, asking } = check(rules, state, command, { seat, via, now: state.at });
  const odds = found.rule.odds?.(plan, state, { rules, now: state.at }) ?? noDice();
  return {
    cost: [...odds.cost],
    distributions: odds.distributions.map(viewDistribution),
    needsApproval: asking !== undefined,
  };
}
