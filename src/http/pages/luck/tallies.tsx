import type { JSX } from 'hono/jsx/jsx-runtime';
import { counted } from '../../../core/rules/sentence.ts';
import type { CountView, TallyView } from '../../../jobs/luck/view.ts';
import { inWords } from '../roll/facts.ts';
import { Columns, percent } from './columns.tsx';

type Row = CountView & { readonly label: string };

const VERDICTS = {
  'too-few': { label: 'Early days', tone: '' },
  ordinary: { label: 'Looks fair', tone: 'good' },
  unusual: { label: 'Unusual', tone: 'warn' },
} as const;

const outside = ({ seen, low, high }: CountView): boolean => seen < low || seen > high;
const expectedText = ({ expected }: CountView): string => expected.toFixed(expected < 100 ? 1 : 0);

export const VerdictBadge = ({ verdict }: Pick<TallyView, 'verdict'>): JSX.Element => (
  <span class={`badge ${VERDICTS[verdict].tone}`}>{VERDICTS[verdict].label}</span>
);

export const Legend = (): JSX.Element => (
  <ul class="legend">
    <li class="seen">Rolled</li>
    <li class="due">Expected</li>
    <li class="band">Where fair dice land 19 times in 20</li>
    <li class="outside">Outside that, as about 1 in 20 may be</li>
  </ul>
);

/** The chart's numbers, for those who cannot see it or want them exact. */
const Numbers = ({ heading, rows }: { heading: string; rows: readonly Row[] }): JSX.Element => (
  <details class="aside">
    <summary>The numbers</summary>
    <table class="figures">
      <thead>
        <tr>
          {[heading, 'Rolled', 'Expected', 'Fair range'].map((name) => (
            <th scope="col">{name}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr class={outside(row) ? 'moved' : undefined}>
            <th scope="row">{row.label}</th>
            <td>{row.seen}</td>
            <td>{expectedText(row)}</td>
            <td>
              {row.low}–{row.high}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  </details>
);

function CountColumns({ name, rows, short }: { name: string; rows: Row[]; short(label: string): string }): JSX.Element {
  const columns = rows.map((row) => ({
    label: short(row.label),
    value: row.seen,
    title: `${row.label}: rolled ${row.seen}, expected ${expectedText(row)}`,
    marked: outside(row),
    band: row,
  }));
  const summary = `${rows.filter(outside).length} of ${rows.length} counts are outside the fair range`;
  return <Columns name={`${name}: ${summary}`} columns={columns} counts />;
}

/** For outcomes whose names are words, which would not fit under a column. */
function CountRows({ rows }: { rows: readonly Row[] }): JSX.Element {
  const most = Math.max(1, ...rows.flatMap(({ seen, high }) => [seen, high]));
  const x = (count: number): string => percent(count / most);
  return (
    <ul class="bars">
      {rows.map((row) => (
        <li class={outside(row) ? 'marked' : undefined}>
          <span>{row.label}</span>
          <svg class="chart" width="100%" height="22" aria-hidden="true">
            <rect class="band" x={x(row.low)} width={x(row.high - row.low)} height="22" rx="3" />
            <rect class="bar" y="6" width={x(row.seen)} height="10" rx="2" />
            <line class="due" x1={x(row.expected)} x2={x(row.expected)} y1="0" y2="22" />
          </svg>
          <span>{row.seen}</span>
        </li>
      ))}
    </ul>
  );
}

export function DieChart({ die, brief }: { die: TallyView['dice'][number]; brief?: boolean }): JSX.Element {
  const rows = die.faces.map((face) => ({
    ...face,
    label: face.from === face.to ? String(face.from) : `${face.from}–${face.to}`,
  }));
  return (
    <figure class="counts">
      <figcaption>
        <strong>d{die.sides}</strong> <span class="muted">· {counted(die.count, 'die', 'dice')}</span>
      </figcaption>
      <CountColumns name={`Faces of the d${die.sides}`} rows={rows} short={(label) => label.replace(/.*–/, '≤')} />
      {!brief && <Numbers heading="Face" rows={rows} />}
    </figure>
  );
}

export function ResultChart({ result }: { result: TallyView['results'][number] }): JSX.Element {
  const rows = result.outcomes.map((one) => ({ ...one, label: inWords(one.outcome) }));
  const short = (label: string): string => label.replace(' or more', '+').replace(/ .*/, '');
  return (
    <figure class="counts">
      <figcaption>
        <strong>{result.name}</strong> <span class="muted">· {counted(result.count, 'roll')}</span>
      </figcaption>
      {rows.every(({ label }) => /^-?\d/.test(label)) ? (
        <CountColumns name={`Outcomes of ${result.name}`} rows={rows} short={short} />
      ) : (
        <CountRows rows={rows} />
      )}
      <Numbers heading="Outcome" rows={rows} />
    </figure>
  );
}
