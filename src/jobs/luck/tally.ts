import type { Distribution, RollReport } from '../../core/rules/contract.ts';
import { decimal } from '../../core/rules/fraction.ts';

/**
 * Counts of faces and outcomes. Every list has a bound, so that a full table fits one stored row whatever it rolls.
 * What is left out depends on what was rolled for and never on how it fell, so the bounds bias nothing.
 */

const USUAL_SIDES = [4, 6, 8, 10, 12, 20, 100];
/** Further sizes of die that get counts of their own: the first that are rolled. */
const ODD_SIZES = 5;
/** A larger die is counted in `RANGES` runs of faces. */
const MOST_FACES = 20;
const RANGES = 10;
/** Apart, so that plain rolls cannot crowd out the ruleset's. */
const ROOM = { rules: { kinds: 6, outcomes: 32 }, plain: { kinds: 6, outcomes: 21 } } as const;

/** Expected counts are kept in whole millionths, which add up exactly and pack well. */
export const MILLIONTHS = 1_000_000;

export type Source = keyof typeof ROOM;

export interface Kind {
  readonly name: string;
  readonly outcomes: [outcome: string, seen: number, expected: number][];
}

/** One seat's rolls, or the whole table's. Plain JSON, changed in place. */
export interface Tally extends Record<Source, Kind[]> {
  rolls: number;
  dice: number;
  /** Over every die, how many standard deviations it fell above its average. */
  lean: number;
  /** By number of sides, a count for each of `rangesOf`. */
  readonly faces: Record<number, number[]>;
}

export const emptyTally = (): Tally => ({ rolls: 0, dice: 0, lean: 0, faces: {}, rules: [], plain: [] });

const rangeCount = (sides: number): number => (sides > MOST_FACES ? RANGES : sides);

/** The faces that each of a die's counts stands for. */
export function rangesOf(sides: number): { from: number; to: number }[] {
  const edge = (index: number): number => Math.ceil((index * sides) / rangeCount(sides));
  return Array.from({ length: rangeCount(sides) }, (_, index) => ({ from: edge(index) + 1, to: edge(index + 1) }));
}

function countsFor({ faces }: Tally, sides: number): number[] | undefined {
  if (faces[sides]) return faces[sides];
  const odd = Object.keys(faces).filter((size) => !USUAL_SIDES.includes(Number(size)));
  if (USUAL_SIDES.includes(sides) || odd.length < ODD_SIZES) faces[sides] = new Array(rangeCount(sides)).fill(0);
  return faces[sides];
}

export function addDie(tally: Tally, sides: number, face: number): void {
  if (sides < 2) return;
  tally.dice += 1;
  tally.lean += (face - (sides + 1) / 2) / Math.sqrt((sides * sides - 1) / 12);
  const counts = countsFor(tally, sides);
  const index = Math.floor(((face - 1) * rangeCount(sides)) / sides);
  if (counts) counts[index] = (counts[index] ?? 0) + 1;
}

function addOutcome(kinds: Kind[], room: (typeof ROOM)[Source], happened: string, of: Distribution): void {
  if (of.outcomes.length > room.outcomes) return;
  const known = kinds.find(({ name }) => name === of.name);
  const kind = known ?? { name: of.name, outcomes: [] };
  const rows = new Map(kind.outcomes.map((row) => [row[0], row]));
  const added = of.outcomes.filter(({ outcome }) => !rows.has(outcome));
  if (rows.size + added.length > room.outcomes || (!known && kinds.length === room.kinds)) return;
  if (!known) kinds.push(kind);
  for (const { outcome, chance } of of.outcomes) {
    const row = rows.get(outcome) ?? [outcome, 0, 0];
    if (!rows.has(outcome)) kind.outcomes.push(row);
    row[1] += outcome === happened ? 1 : 0;
    row[2] += Math.round(decimal(chance) * MILLIONTHS);
  }
}

/** Adds one roll to each of the tallies. */
export function addRoll(tallies: readonly Tally[], report: RollReport, source: Source): void {
  const outcomes = report.outcomes();
  for (const tally of tallies) {
    tally.rolls += 1;
    for (const [sides, face] of report.dice) addDie(tally, sides, face);
    for (const { outcome, of } of outcomes) addOutcome(tally[source], ROOM[source], outcome, of);
  }
}
