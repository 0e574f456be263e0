import type { JSX } from 'hono/jsx/jsx-runtime';
import type { DistributionView } from '../../../narrate/odds.ts';
import { type Column, Columns, percent } from '../luck/columns.tsx';
import { verdictOf } from './dice.tsx';
import { type Facts, inWords, rollsOf } from './facts.ts';

type Outcomes = DistributionView['outcomes'];

interface Chances {
  readonly of: DistributionView;
  readonly happened: string[];
}

/** Up to this many outcomes get a row each; more get a column chart, of at most `COLUMNS`. */
const ROWS = 7;
const COLUMNS = 50;
const CHARTS = 6;

/** Never rounds a chance to impossible or to certain. */
export function chanceText(chance: number): string {
  if (chance > 0 && chance < 0.001) return '<0.1%';
  if (chance < 1 - 1e-12 && chance > 0.999) return '>99.9%';
  return `${Number((chance * 100).toFixed(1))}%`;
}

const total = (outcomes: Outcomes): number => outcomes.reduce((sum, { chance }) => sum + chance, 0);

function summaryOf({ of: { name, outcomes }, happened }: Chances): string {
  const index = outcomes.findIndex(({ outcome }) => outcome === happened[0]);
  const found = outcomes[index];
  if (!found || happened.length > 1) return `Rolled ${happened.length} times.`;
  const exact = found.fraction.length <= 9 && found.chance < 1 ? ` (${found.fraction.replace('/', ' in ')})` : '';
  const own = `The chance of “${verdictOf(name, found.outcome) ?? inWords(found.outcome)}” was ${chanceText(found.chance)}${exact}.`;
  if (outcomes.length <= ROWS || !/^-?\d/.test(found.outcome)) return own;
  const [less, more] = [outcomes.slice(0, index), outcomes.slice(index + 1)].map((some) => chanceText(total(some)));
  return `${own} Lower: ${less}. Higher: ${more}.`;
}

export function columnsOf({ of: { outcomes }, happened }: Chances): Column[] {
  const run = Math.ceil(outcomes.length / COLUMNS);
  return Array.from({ length: Math.ceil(outcomes.length / run) }, (_, index) => {
    const some = outcomes.slice(index * run, (index + 1) * run);
    const hit = some.find(({ outcome }) => happened.includes(outcome));
    const ends = new Set([some[0]?.outcome, some.at(-1)?.outcome]);
    return {
      label: (hit ?? some[0])?.outcome.replace(' or more', '+').replace(/^(\d+) .*/, '$1') ?? '',
      value: total(some) / some.length,
      title: `${[...ends].join(' to ')}: ${chanceText(total(some))}`,
      marked: hit !== undefined,
    };
  });
}

const Rows = ({ of, happened }: Chances): JSX.Element => (
  <ul class="bars">
    {of.outcomes.map(({ outcome, chance }) => (
      <li class={happened.includes(outcome) ? 'marked' : undefined}>
        <span>
          {verdictOf(of.name, outcome) ?? inWords(outcome)}
          {happened.includes(outcome) && <span class="visually-hidden"> (what happened)</span>}
        </span>
        <svg class="chart" width="100%" height="12" aria-hidden="true">
          <rect class="track" width="100%" height="12" rx="3" />
          <rect class="bar" width={percent(chance)} height="12" rx="3" />
        </svg>
        <span>{chanceText(chance)}</span>
      </li>
    ))}
  </ul>
);

/** Rolls that had the same odds share a chart. */
function chancesOf(facts: Facts): Chances[] {
  const charts = new Map<string, Chances>();
  for (const { outcome, of } of rollsOf(facts).flatMap(({ outcomes }) => outcomes)) {
    const key = JSON.stringify(of);
    charts.set(key, { of, happened: [...(charts.get(key)?.happened ?? []), outcome] });
  }
  return [...charts.values()].slice(0, CHARTS);
}

export function Odds(facts: Facts): JSX.Element | null {
  const charts = chancesOf(facts);
  if (charts.length === 0) return null;
  return (
    <section class="card roll-odds">
      <h2>The odds it had</h2>
      {charts.map((chart) => (
        <figure>
          <figcaption>
            <strong>{chart.of.name}.</strong> {summaryOf(chart)}
          </figcaption>
          {chart.of.outcomes.length <= ROWS ? (
            <Rows {...chart} />
          ) : (
            <Columns name={`The chance of each outcome of ${chart.of.name}`} columns={columnsOf(chart)} />
          )}
        </figure>
      ))}
    </section>
  );
}
