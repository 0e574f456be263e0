import type { JSX } from 'hono/jsx/jsx-runtime';
import type { DistributionView, OddsView } from '../../../narrate/odds.ts';
import { Columns } from '../luck/columns.tsx';
import { capitalised } from '../roll/facts.ts';
import { chanceText, columnsOf } from '../roll/odds.tsx';

type Outcome = DistributionView['outcomes'][number];

const MAX_BARS = 8;

const Bars = ({ outcomes }: { outcomes: readonly Outcome[] }): JSX.Element => (
  <dl class="odds-rows">
    {outcomes.map(({ outcome, chance, fraction }) => (
      <div>
        <dt>{capitalised(outcome)}</dt>
        <dd title={fraction.length < 24 ? fraction : undefined}>
          <progress value={chance} max={1} aria-hidden="true" />
          <span>{chanceText(chance)}</span>
        </dd>
      </div>
    ))}
  </dl>
);

/** The outcome at which the chances so far first reach `share`. */
function quantile(outcomes: readonly Outcome[], share: number): string | undefined {
  let sum = 0;
  return outcomes.find(({ chance }) => {
    sum += chance;
    return sum >= share;
  })?.outcome;
}

/** Many outcomes in order, such as the totals of a roll. */
const Spread = ({ of }: { of: DistributionView }): JSX.Element => (
  <>
    <Columns name={`The chance of each outcome of ${of.name}`} columns={columnsOf({ of, happened: [] })} />
    <p class="hint">
      At least half the time: {quantile(of.outcomes, 0.25)} to {quantile(of.outcomes, 0.75)}.
    </p>
  </>
);

export const Odds = ({ odds: { cost, distributions, needsApproval } }: { odds: OddsView }): JSX.Element => (
  <div class="chances">
    {distributions.map(({ name, outcomes }) => (
      <figure>
        <figcaption>{name}</figcaption>
        {outcomes.length <= MAX_BARS ? <Bars outcomes={outcomes} /> : <Spread of={{ name, outcomes }} />}
      </figure>
    ))}
    {distributions.length === 0 && <p class="muted">No dice are rolled.</p>}
    {(cost.length > 0 || needsApproval) && (
      <p class="actions">
        {cost.map(({ of, amount }) => (
          <span class="badge">
            Costs {amount} {of}
          </span>
        ))}
        {needsApproval && <span class="badge warn">Waits for a GM’s yes</span>}
      </p>
    )}
  </div>
);
