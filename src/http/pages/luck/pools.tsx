import type { JSX } from 'hono/jsx/jsx-runtime';
import { type PoolHistory, type PoolLine, WINDOW } from '../../../present/pool-history.ts';
import type { ShownGame } from '../../../present/state.ts';
import { gamePath, withQuery } from '../paths.ts';

function PoolChart({ line: { label, points, max }, to }: { line: PoolLine; to: number }): JSX.Element {
  const values = points.map(({ value }) => value);
  const [least, most, last] = [Math.min(...values), Math.max(...values), values.at(-1)];
  const bottom = Math.min(0, least);
  const top = Math.max(most, max ?? 0, bottom + 1);
  const from = points[0]?.seq ?? to;
  const y = (value: number): number => top - value;
  const steps = points.map(({ seq, value }, index) => (index === 0 ? `M0 ${y(value)}` : `H${seq - from}V${y(value)}`));
  const path = `${steps.join('')}H${to + 1 - from}`;
  return (
    <figure class="card course">
      <figcaption>
        <strong>{label}</strong>{' '}
        <span class="muted">
          {last}
          {max !== undefined && ` of ${max}`}
        </span>
      </figcaption>
      <div class="plot">
        <div class="scale" aria-hidden="true">
          <span>{top}</span>
          <span>{bottom}</span>
        </div>
        <svg
          viewBox={`0 0 ${to + 1 - from} ${top - bottom}`}
          preserveAspectRatio="none"
          role="img"
          aria-label={`${label} from entry ${from} to ${to}: from ${values[0]} to ${last}, lowest ${least}, highest ${most}`}
        >
          <path class="area" d={`${path}V${y(0)}H0z`} />
          <path class="line" d={path} />
        </svg>
        <div class="span" aria-hidden="true">
          <span>Entry {from}</span>
          <span>{to}</span>
        </div>
      </div>
    </figure>
  );
}

export function Pools({ game, history, seat }: { game: ShownGame; history: PoolHistory; seat?: number }): JSX.Element {
  const { caster, from, to, lines } = history;
  const last = game.state.seq;
  const link = (id: string, end: number): string =>
    `${withQuery(gamePath(game.id, 'luck'), { seat, caster: id, to: end < last ? end : undefined })}#pools`;
  return (
    <section id="pools">
      <h2>Pools over time</h2>
      <nav class="picker" aria-label="Casters">
        {game.state.casters.map(({ id, name }) => (
          <a href={link(id, to)} aria-current={id === caster ? 'true' : undefined}>
            {name}
          </a>
        ))}
      </nav>
      {lines.length === 0 && (
        <p class="muted">
          This caster was not in the game in entries {from} to {to}.
        </p>
      )}
      <div class="charts">
        {lines.map((line) => (
          <PoolChart line={line} to={to} />
        ))}
      </div>
      {(from > 0 || to < last) && (
        <nav class="turn" aria-label="Earlier and later pools">
          {from > 0 && <a href={link(caster, from - 1)}>← Earlier</a>}
          {to < last && (
            <a rel="next" href={link(caster, to + WINDOW)}>
              Later →
            </a>
          )}
        </nav>
      )}
    </section>
  );
}
