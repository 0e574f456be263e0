import type { Replay } from '../audit/replay.ts';
import type { Verdict } from '../audit/verdict.ts';
import { aside, heading, type Line } from './terminal.ts';

/** Verdicts, entries and replays as lines for a terminal. */

export function verdictLines(verdict: Verdict): Line[] {
  switch (verdict.verdict) {
    case 'verified':
      return [{ text: `verified: ${verdict.name} (${verdict.game})`, style: 'green' }, `  ${verdict.detail}`];
    case 'tampered': {
      const where = verdict.seq === undefined ? '' : ` at entry ${verdict.seq}`;
      return [{ text: `tampered${where}: the ${verdict.check} check fails`, style: 'red' }, `  ${verdict.detail}`];
    }
    case 'unverifiable':
      return [{ text: `unverifiable: ${verdict.detail}`, style: 'yellow' }];
  }
}

export interface Told {
  readonly seq: number;
  readonly text: string;
  readonly note?: string;
  readonly voidedBy?: number;
}

/** Lines up with the text of an entry. */
export const INDENT = ' '.repeat(6);

export function entryLines({ seq, text, note, voidedBy }: Told): Line[] {
  const voided = voidedBy === undefined ? '' : `[voided by entry ${voidedBy}] `;
  return [`${String(seq).padStart(4)}  ${voided}${text}`, ...(note ? [aside(`${INDENT}Note: “${note}”`)] : [])];
}

const section = (title: string, lines: readonly Line[]): Line[] =>
  lines.length > 0 ? ['', heading(title), ...lines] : [];

function oddsLines({ label, outcomes }: Replay['rolls'][number]): string[] {
  return outcomes.flatMap(({ outcome, of }) => {
    const odds = of.outcomes.find((one) => one.outcome === outcome);
    return odds
      ? `${INDENT}${label}${label.includes(of.name) ? '' : `, ${of.name}`}: ${outcome} had a chance of ${Number((odds.chance * 100).toPrecision(3))}%.`
      : [];
  });
}

export const stepLines = ({ seq, steps }: Replay): Line[] =>
  section(
    `Entry ${seq}, step by step`,
    steps.map(({ text }, index) => `${String(index + 1).padStart(3)}.  ${text}`),
  );

export const contextLines = ({ rolls, neighbours }: Replay): Line[] => [
  ...section('The odds', rolls.flatMap(oddsLines)),
  ...section('The same seat’s rolls nearby', neighbours.flatMap(entryLines)),
];
