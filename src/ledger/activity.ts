import type { Entry } from '../core/proof/entry.ts';
import type { Role } from '../core/rules/table.ts';
import type { Item } from '../store/items.ts';
import { Problem } from './problem.ts';

/** What a seat has sent lately. It is folded from the ledger, so every process agrees on it at no extra request. */
export interface Activity {
  /** The minute of its last entry, as `2026-12-25T16:08`, and its entries in that minute and on that day. */
  readonly minute: string;
  readonly inMinute: number;
  readonly inDay: number;
}

type BySeat = Readonly<Record<number, Activity>>;

const ENTRIES_PER_DAY = 2000;

const NONE: Activity = { minute: '', inMinute: 0, inDay: 0 };

function countsAt({ minute, inMinute, inDay }: Activity, at: string): { inMinute: number; inDay: number } {
  return {
    inMinute: minute === at.slice(0, 16) ? inMinute : 0,
    inDay: minute.slice(0, 10) === at.slice(0, 10) ? inDay : 0,
  };
}

/**
 * An entry counts against the seat that it is from, though a bot sent it. It counts by the clock: after one that ran
 * ahead is put right, `at` stands still until the clock has caught up.
 */
export function noteActivity(
  activity: BySeat,
  entry: Entry,
  { clock: at = entry.at }: Pick<Item, 'clock'> = {},
): BySeat {
  const { inMinute, inDay } = countsAt(activity[entry.seat] ?? NONE, at);
  return { ...activity, [entry.seat]: { minute: at.slice(0, 16), inMinute: inMinute + 1, inDay: inDay + 1 } };
}

/** Refuses a seat that is over its rate. A `perMinute` of 0 turns off both limits. */
export function checkRate(activity: Activity | undefined, role: Role, at: string, perMinute: number): void {
  if (perMinute === 0) return;
  const { inMinute, inDay } = countsAt(activity ?? NONE, at);
  const secondsLeft = (span: number): number => Math.ceil(span - ((Date.parse(at) / 1000) % span));
  if (role !== 'gm' && inDay >= ENTRIES_PER_DAY) {
    const detail = `A player makes at most ${ENTRIES_PER_DAY} entries a day. The day ends at midnight UTC.`;
    throw new Problem(429, 'daily-limit', detail, secondsLeft(86_400));
  }
  if (inMinute >= perMinute) {
    throw new Problem(429, 'too-fast', `A seat sends at most ${perMinute} commands a minute.`, secondsLeft(60));
  }
}
