import * as z from 'zod';
import type { Distribution } from '../rules/contract.ts';
import { decimal, fractionText } from '../rules/fraction.ts';
import { refuse } from '../rules/refusal.ts';
import { check } from './execute.ts';
import { prepare } from './prepare.ts';
import { rulebookOf } from './rulebook.ts';
import type { GameState } from './state.ts';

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
  needsApproval: z.boolean().describe('Whether the roll would wait for a GM’s yes.'),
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
export function oddsOf(state: GameState, caller: number, body: unknown): OddsView {
  const book = rulebookOf(state.ruleset);
  const { command, seat, via } = prepare(state, caller, body);
  const noDice = (): never => refuse('no-dice', `This ${command.type} rolls no dice, so it has no odds.`);
  if (!book.commands.get(command.type)?.rule.odds) noDice();
  const { found, plan, waits } = check(book, state, command, { seat, via, now: state.at });
  const odds = found.rule.odds?.(plan, state, { book, now: state.at }) ?? noDice();
  return { cost: [...odds.cost], distributions: odds.distributions.map(viewDistribution), needsApproval: waits };
}
