import { addUp } from './expression.ts';

/**
 * Counts of equally likely rolls by their total: `ways[i]` of all the `rolls` come to `totals[i]`, which rise.
 * One that is worked out below a `limit` lists only the totals under it. The rolls that are left reach the limit.
 */
export interface Spread {
  readonly totals: readonly number[];
  readonly ways: readonly bigint[];
  readonly rolls: bigint;
}

/** Is told of work before it is done, and may refuse it: so many operations on integers as large as `rolls`. */
export type Spend = (steps: number, rolls: bigint) => void;

export type Counted = readonly [total: number, ways: bigint];
type Counts = Map<number, bigint>;

const add = (counts: Counts, total: number, ways: bigint): void =>
  void counts.set(total, (counts.get(total) ?? 0n) + ways);

function sorted(counts: Counts, rolls: bigint): Spread {
  const totals = Array.from(Float64Array.from(counts.keys()).sort());
  return { totals, ways: totals.map((total) => counts.get(total) as bigint), rolls };
}

export const entriesOf = ({ totals, ways }: Spread): Counted[] =>
  totals.map((total, index) => [total, ways[index] as bigint]);

/** The spread of some counts, in any order and with any total more than once. */
export function gathered(entries: Iterable<Counted>, rolls: bigint, limit: number = Infinity): Spread {
  const counts: Counts = new Map();
  for (const [total, ways] of entries) if (total < limit && ways > 0n) add(counts, total, ways);
  return sorted(counts, rolls);
}

export const certain = (total: number): Spread => ({ totals: [total], ways: [1n], rolls: 1n });

export const listedWays = ({ ways }: Spread): bigint => ways.reduce((a, b) => a + b, 0n);

export function mapped(spread: Spread, change: (total: number) => number, spend: Spend, limit?: number): Spread {
  spend(spread.totals.length, 1n);
  const entries = entriesOf(spread).map(([total, ways]): Counted => [change(total), ways]);
  return gathered(entries, spread.rolls, limit);
}

/** Past this many totals, which is more than an answer can list, keeping and sorting each costs as much as many steps. */
const MANY_TOTALS = { from: 20_000, steps: 20 } as const;

type Join = (a: number, b: number) => number;

/** For each total of `a`, how many of the totals of `b` keep their sum below a limit. */
function reachOf(a: Spread, b: Spread, limit: number): number[] {
  let reach = b.totals.length;
  return a.totals.map((total) => {
    while (reach > 0 && total + (b.totals[reach - 1] as number) >= limit) reach--;
    return reach;
  });
}

/** The sum or the product of two independent rolls. Only a sum can have a limit. */
export function joined(a: Spread, b: Spread, join: Join, spend: Spend, limit: number = Infinity): Spread {
  const reach = reachOf(a, b, limit);
  const pairs = addUp(reach);
  const ends = ({ totals }: Spread): number[] => [totals[0] ?? 0, totals.at(-1) ?? 0];
  const corners = ends(a).flatMap((x) => ends(b).map((y) => join(x, y)));
  const most = Math.min(pairs, Math.max(...corners) - Math.min(...corners));
  spend(pairs + Math.max(0, most - MANY_TOTALS.from) * MANY_TOTALS.steps, a.rolls * b.rolls);
  const counts: Counts = new Map();
  for (const [index, [total, ways]] of entriesOf(a).entries()) {
    for (let other = 0; other < (reach[index] as number); other++) {
      add(counts, join(total, b.totals[other] as number), ways * (b.ways[other] as bigint));
    }
  }
  return sorted(counts, a.rolls * b.rolls);
}

/** Neighbouring totals that are equally likely, as all the faces of a plain die are. */
function runsOf(spread: Spread): { from: number; length: number; ways: bigint }[] {
  const runs: ReturnType<typeof runsOf> = [];
  for (const [total, ways] of entriesOf(spread)) {
    const last = runs.at(-1);
    if (last?.ways === ways && last.from + last.length === total) last.length++;
    else runs.push({ from: total, length: 1, ways });
  }
  return runs;
}

/** The sum of two independent rolls. A running sum adds a whole run of `b` at the cost of one of its totals. */
function plus(a: Spread, b: Spread, spend: Spend, limit: number): Spread {
  const [first, offset, rolls] = [a.totals[0], b.totals[0], a.rolls * b.rolls];
  if (first === undefined || offset === undefined || first + offset >= limit) return { totals: [], ways: [], rolls };
  const lowest = first + offset;
  const span = Math.min((a.totals.at(-1) as number) + (b.totals.at(-1) as number) + 1, limit) - lowest;
  const runs = runsOf(b);
  const steps = 2 * runs.length * span;
  if (addUp(reachOf(a, b, limit)) <= steps) return joined(a, b, (x, y) => x + y, spend, limit);
  spend(steps, rolls);
  const own = new Array<bigint>(span).fill(0n);
  const sums = own.slice();
  a.totals.forEach((total, index) => {
    if (total - first < span) own[total - first] = a.ways[index] as bigint;
  });
  for (const { from, length, ways } of runs) {
    let window = 0n;
    for (let index = 0, at = from - offset; at < span; index++, at++) {
      window += index < length ? (own[index] as bigint) : (own[index] as bigint) - (own[index - length] as bigint);
      sums[at] = runs.length === 1 && ways === 1n ? window : (sums[at] as bigint) + window * ways;
    }
  }
  const totals = sums.map((_, index) => lowest + index).filter((total) => sums[total - lowest] !== 0n);
  return { totals, ways: sums.filter((ways) => ways !== 0n), rolls };
}

/** The sum of independent rolls. */
export function summed(spreads: readonly Spread[], spend: Spend, limit: number): Spread {
  let toCome = spreads.reduce((sum, { totals }) => sum + (totals[0] ?? 0), 0);
  return spreads.reduce((sum, spread) => {
    toCome -= spread.totals[0] ?? 0;
    return plus(sum, spread, spend, limit - toCome);
  }, certain(0));
}

export const repeated = (spread: Spread, count: number, spend: Spend, limit: number): Spread =>
  summed(new Array<Spread>(count).fill(spread), spend, limit);

/** The higher of two independent rolls. */
export function higher(a: Spread, b: Spread, spend: Spend): Spread {
  spend(2 * (a.totals.length + b.totals.length), a.rolls * b.rolls);
  const [left, right] = [new Map(entriesOf(a)), new Map(entriesOf(b))];
  const entries: Counted[] = [];
  let [leftUpTo, rightUpTo] = [0n, 0n];
  for (const total of [...new Set([...a.totals, ...b.totals])].sort((x, y) => x - y)) {
    const under = leftUpTo * rightUpTo;
    leftUpTo += left.get(total) ?? 0n;
    rightUpTo += right.get(total) ?? 0n;
    entries.push([total, leftUpTo * rightUpTo - under]);
  }
  return gathered(entries, a.rolls * b.rolls);
}

/** How many of `count` dice succeed, when `hits` faces of each do and `misses` do not. It lists every number. */
export function successes(count: number, hits: number, misses: number): Spread {
  const totals = Array.from({ length: count + 1 }, (_, total) => total);
  let orders = 1n;
  const ways = totals.map((total) => {
    if (total > 0) orders = (orders * BigInt(count - total + 1)) / BigInt(total);
    return orders * BigInt(hits) ** BigInt(total) * BigInt(misses) ** BigInt(count - total);
  });
  return { totals, ways, rolls: BigInt(hits + misses) ** BigInt(count) };
}

export interface Hand {
  readonly count: number;
  readonly keep: number;
  /** What each face is worth and how many of a die's `rolls` show it, the best face first. */
  readonly faces: readonly Counted[];
  readonly rolls: bigint;
}

/**
 * The sum of the best `keep` of `count` dice. Goes through the faces from the best, choosing how many of the dice not
 * yet placed show each. With a limit, no face may be worth less than 0.
 */
export function bestOf({ count, keep, faces, rolls: each }: Hand, spend: Spend, limit: number): Spread {
  const rolls = each ** BigInt(count);
  const full: Counts = new Map();
  const placed = Array.from({ length: keep }, (_, dice): Counts => new Map(dice === 0 ? [[0, 1n]] : []));
  const addInto = (target: Counts, sums: Counts, more: number, factor: bigint): void => {
    spend(sums.size + 10, rolls);
    if (factor === 0n) return;
    for (const [sum, ways] of sums) if (sum + more < limit) add(target, sum + more, ways * factor);
  };
  let worse = faces.reduce((sum, [, ways]) => sum + ways, 0n);
  for (const [worth, ways] of faces) {
    worse -= ways;
    for (let dice = keep - 1; dice >= 0; dice--) {
      const sums = placed[dice] as Counts;
      if (sums.size === 0) continue;
      const left = count - dice;
      // Of the rolls in which no die left is better than this face, those that show it often enough to fill the hand.
      let filling = (worse + ways) ** BigInt(left) - worse ** BigInt(left);
      let choices = 1n;
      for (let showing = 1; dice + showing < keep; showing++) {
        choices = (choices * ways * BigInt(left - showing + 1)) / BigInt(showing);
        filling -= choices * worse ** BigInt(left - showing);
        addInto(placed[dice + showing] as Counts, sums, showing * worth, choices);
      }
      addInto(full, sums, (keep - dice) * worth, filling);
    }
  }
  return sorted(full, rolls);
}

/**
 * What the faces that explode add to `count` dice, below a limit. `exploding` is a die with only those faces listed,
 * each worth more than 0. Rolls are counted as if the most explosions that fit were always drawn.
 */
export function explosions(count: number, exploding: Spread, spend: Spend, limit: number): Spread {
  const most = Math.max(0, Math.floor((limit - 1) / (exploding.totals[0] as number)));
  const rolls = exploding.rolls ** BigInt(most);
  const counts: Counts = new Map();
  let [run, orders] = [gathered([[0, 1n]], 1n, limit), 1n];
  for (let exploded = 0; exploded <= most; exploded++) {
    spend(run.totals.length + 8, rolls);
    const factor = orders * (rolls / run.rolls);
    for (const [total, ways] of entriesOf(run)) add(counts, total, ways * factor);
    run = plus(run, exploding, spend, limit);
    orders = (orders * BigInt(count + exploded)) / BigInt(exploded + 1);
  }
  return sorted(counts, rolls);
}
