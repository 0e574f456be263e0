import * as z from 'zod';
import { check } from '../core/game/execute.ts';
import { lift } from '../core/game/lift.ts';
import { rulesOf } from '../core/game/rules.ts';
import type { GameState } from '../core/game/state.ts';
import type { Distribution } from '../core/rules/contract.ts';
import { decimal, fractionText } from '../core/rules/fraction.ts';
import { refuse } from '../core/rules/refusal.ts';
import { prepare } from '../input/prepare.ts';

const distributionView = z.object({
  name: z.string(),
  outcomes: z.array(
    z.object({
      outcome: z.string(),
      fraction: z.string().describe('The exact chance, in lowest terms, such as 5/12.'),
      chance: z.number().describe('The same as a decimal.'),
    }),
  ),
});

export const oddsView = z.object({
  cost: z.array(z.object({ of: z.string(), amount: z.int() })),
  distributions: z.array(distributionView),
  needsApproval: z.boolean().describe('Whether the roll would wait for a yes: a GM’s, or a lender’s.'),
});

export type DistributionView = z.infer<typeof distributionView>;
export type OddsView = z.infer<typeof oddsView>;

export function viewDistribution({ name, outcomes }: Distribution): DistributionView {
  return {
    name,
    outcomes: outcomes.map(({ outcome, chance }) => ({
      outcome,
      fraction: fractionText(chance),
      chance: decimal(chance),
    })),
  };
}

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
