import type { JSX } from 'hono/jsx/jsx-runtime';

export interface Column {
  readonly label: string;
  readonly value: number;
  /** Shown on hover. */
  readonly title: string;
  readonly marked?: boolean;
  readonly band?: { readonly low: number; readonly expected: number; readonly high: number };
}

const [TOP, FLOOR, HEIGHT] = [18, 112, 134];
/** About how many characters of labels fit across a phone. */
const ROOM = 46;

export const percent = (share: number): string => `${Number((share * 100).toFixed(2))}%`;

/** A column chart that is as wide as its box. Widths are percentages and heights pixels, so text is never stretched. */
export function Columns(props: { name: string; columns: readonly Column[]; counts?: boolean }): JSX.Element {
  const { name, columns, counts } = props;
  const most = Math.max(...columns.map(({ value, band }) => Math.max(value, band?.high ?? 0))) || 1;
  const y = (value: number): number => Math.round(FLOOR - (value / most) * (FLOOR - TOP));
  const x = (index: number): string => percent(index / columns.length);
  const everyFor = (texts: string[]): number =>
    Math.ceil((columns.length * (Math.max(...texts.map(({ length }) => length)) + 1)) / ROOM);
  const every = everyFor(columns.map(({ label }) => label));
  // Labels are thinned out from the first marked column, so that it keeps its own.
  const anchor = columns.findIndex(({ marked }) => marked && !counts);
  const numbered = counts && everyFor(columns.map(({ value }) => String(value))) === 1;
  return (
    <svg class="chart" width="100%" height={HEIGHT} role="img" aria-label={name}>
      {columns.map(({ label, value, title, marked, band }, index) => {
        const inset = band ? 0.3 : 0.1;
        return (
          <g class={marked ? 'marked' : undefined}>
            <title>{title}</title>
            {band && (
              <rect
                class="band"
                x={x(index + 0.05)}
                width={x(0.9)}
                y={y(band.high)}
                height={y(band.low) - y(band.high)}
                rx="3"
              />
            )}
            <rect
              class="bar"
              x={x(index + inset)}
              width={x(1 - 2 * inset)}
              y={y(value)}
              height={FLOOR - y(value)}
              rx="2"
            />
            {band && (
              <line class="due" x1={x(index + 0.05)} x2={x(index + 0.95)} y1={y(band.expected)} y2={y(band.expected)} />
            )}
            {numbered && value > 0 && (
              <text class="count" x={x(index + 0.5)} y={y(Math.max(value, band?.high ?? 0)) - 5}>
                {value}
              </text>
            )}
            {(index - Math.max(0, anchor)) % every === 0 && (
              <text x={x(index + 0.5)} y={HEIGHT - 5}>
                {label}
              </text>
            )}
          </g>
        );
      })}
      <line class="axis" x1="0" x2="100%" y1={FLOOR} y2={FLOOR} />
    </svg>
  );
}
