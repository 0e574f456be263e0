import {
  addUp,
  dieValue,
  type Expression,
  keepsLowest,
  keptOf,
  matches,
  type Pool,
  score,
} from '../../../dice/expression.ts';
import { isEndless, noOdds } from '../../../dice/pool-odds.ts';
import { poolText } from '../../../dice/spelling.ts';
import {
  type Counted,
  certain,
  entriesOf,
  explosions,
  gathered,
  listedWays,
  repeated,
  type Spend,
  type Spread,
  summed,
} from '../../../dice/spread.ts';
import { addendsOf, headroom } from './totals.ts';

/**
 * The odds of a roll's total together with counts of its faces. Each count is one digit of a number whose highest digit
 * is the total. Adding two such numbers adds them digit by digit, so sums of them are worked out as totals are.
 */

export type Faces = readonly [low: number, high: number];

interface Digits {
  /** What one of this face adds to the counts. */
  of(face: number): number;
  /** What 1 of the total is worth, or 0 if the total is not wanted. */
  readonly total: number;
}

/** One way that a die can end, with all that it rerolled and added. `rank` is what a keep compares. */
interface Ending {
  readonly rank: number;
  readonly worth: number;
  readonly counts: number;
  readonly ways: bigint;
}

const facesOf = ({ sides }: Pool): number[] => Array.from({ length: sides }, (_, index) => index + 1);

const endless = (pool: Pool): never =>
  noOdds(`${poolText(pool)} can show a counted face any number of times, so that count has no exact odds.`);

function shown(pool: Pool, digits: Digits, face: number, ways: bigint = 1n): Ending {
  const rank = dieValue(pool, face);
  return { rank, worth: score(pool, rank), counts: digits.of(face), ways };
}

const after = (a: Ending, b: Ending): Ending => ({
  rank: a.rank + b.rank,
  worth: a.worth + b.worth,
  counts: a.counts + b.counts,
  ways: a.ways * b.ways,
});

const waysOf = (endings: readonly Ending[]): bigint => endings.reduce((sum, { ways }) => sum + ways, 0n);

/** The ways to stand on a face, once any reroll is over. */
function standing(pool: Pool, digits: Digits, face: number, replaced: Spread): Ending[] {
  const stays = !matches(pool.reroll?.on, face);
  if (pool.reroll?.name !== 'ro') return stays ? [shown(pool, digits, face)] : [];
  const seconds = entriesOf(replaced).map(([counts, ways]) =>
    after(shown(pool, digits, face), { rank: 0, worth: 0, counts, ways }),
  );
  return stays ? [shown(pool, digits, face, BigInt(pool.sides)), ...seconds] : seconds;
}

/** What follows a face that explodes. A run that adds `room` or more is as good as any longer one. */
function following(pool: Pool, digits: Digits, room: number, spend: Spend): Ending[] {
  const all = facesOf(pool);
  if (!isEndless(pool)) return all.map((face) => shown(pool, digits, face));
  const going = all.filter((face) => matches(pool.explode?.on, face));
  if (going.some((face) => digits.of(face) > 0)) endless(pool);
  const ends = all.filter((face) => !matches(pool.explode?.on, face));
  const die = gathered(
    going.map((face): Counted => [shown(pool, digits, face).worth, 1n]),
    BigInt(pool.sides),
  );
  const runs = explosions(1, die, spend, room);
  const last = BigInt(ends.length);
  const lengths = [
    ...entriesOf(runs).map(([worth, ways]): Counted => [worth, ways * last]),
    [room, runs.rolls * die.rolls - listedWays(runs) * last] as const,
  ];
  spend(lengths.length * ends.length, runs.rolls);
  return lengths.flatMap(([worth, ways]) =>
    ends.map((face) => after(shown(pool, digits, face), { rank: worth, worth, counts: 0, ways })),
  );
}

function endingsOf(pool: Pool, digits: Digits, room: number, spend: Spend): Ending[] {
  const rerolled = facesOf(pool).filter((face) => matches(pool.reroll?.on, face));
  if (pool.reroll?.name === 'rr' && rerolled.some((face) => digits.of(face) > 0)) endless(pool);
  const replaced = gathered(
    rerolled.map((face): Counted => [digits.of(face), 1n]),
    1n,
  );
  const next = pool.explode ? following(pool, digits, room, spend) : [];
  const rolls = pool.explode ? waysOf(next) : 1n;
  return facesOf(pool).flatMap((face) =>
    standing(pool, digits, face, replaced).flatMap((first) => {
      if (!matches(pool.explode?.on, face)) return { ...first, ways: first.ways * rolls };
      spend(next.length, rolls);
      return next.map((then) => after(first, then));
    }),
  );
}

/** Goes a die at a time, and remembers the dice that would be kept so far. */
function keptSpread(pool: Pool, endings: readonly Ending[], worth: number, spend: Spend): Spread {
  interface Hand {
    readonly kept: readonly Ending[];
    readonly counts: number;
    ways: bigint;
  }
  const [keep, direction, each] = [keptOf(pool, pool.count), keepsLowest(pool) ? 1 : -1, waysOf(endings)];
  let [hands, rolls]: [Hand[], bigint] = [[{ kept: [], counts: 0, ways: 1n }], 1n];
  for (let die = 0; die < pool.count; die++) {
    rolls *= each;
    spend(hands.length * endings.length * (3 + keep), rolls);
    const next = new Map<string, Hand>();
    for (const hand of hands) {
      for (const ending of endings) {
        const kept = [...hand.kept, ending].sort((a, b) => direction * (a.rank - b.rank)).slice(0, keep);
        const counts = hand.counts + ending.counts;
        const key = `${counts} ${kept.map(({ rank }) => rank)}`;
        const same = next.get(key) ?? { kept, counts, ways: 0n };
        same.ways += hand.ways * ending.ways;
        next.set(key, same);
      }
    }
    hands = [...next.values()];
  }
  return gathered(
    hands.map(({ kept, counts, ways }): Counted => [addUp(kept.map((die) => die.worth)) * worth + counts, ways]),
    rolls,
  );
}

export interface Tallies {
  /** The total, which is 0 if it is not wanted, and then each count. The same values may come more than once. */
  readonly outcomes: readonly { readonly values: readonly number[]; readonly ways: bigint }[];
  readonly rolls: bigint;
}

/** For a roll whose total has odds. */
export function talliesOf(
  roll: Expression,
  cap: number,
  counts: readonly Faces[],
  withTotal: boolean,
  spend: Spend,
): Tallies {
  const addends = addendsOf(roll);
  const mostFaces = (pool: Pool): number => pool.count * (1 + Number(!!pool.reroll) + Number(!!pool.explode));
  const base = 1 + addUp(addends.map(({ of }) => (of.kind === 'pool' ? mostFaces(of) : 0)));
  const unit = base ** counts.length;
  const tooMany = (): never => noOdds(`The book counts the faces of ${roll.text} in too many ways for exact odds.`);
  if (!Number.isSafeInteger(unit)) tooMany();
  const digits: Digits = {
    of: (face) => addUp(counts.map(([low, high], place) => (face >= low && face <= high ? base ** place : 0))),
    total: withTotal ? unit : 0,
  };
  const room = withTotal ? Math.max(1, headroom(roll, cap)) : 1;
  const parts = addends.map(({ sign, of }) => {
    const worth = sign * digits.total;
    if (of.kind === 'number') return certain(worth * of.n);
    const endings = endingsOf(of, digits, room, spend);
    if (of.keep && withTotal) return keptSpread(of, endings, worth, spend);
    const die = gathered(
      endings.map((one): Counted => [one.worth * worth + one.counts, one.ways]),
      waysOf(endings),
    );
    return repeated(die, of.count, spend, Infinity);
  });
  const furthest = parts.map(({ totals }) => Math.max(Math.abs(totals[0] ?? 0), Math.abs(totals.at(-1) ?? 0)));
  if (!Number.isSafeInteger(addUp(furthest) + unit)) tooMany();
  const spread = summed(parts, spend, Infinity);
  const outcomes = entriesOf(spread).map(([number, ways]) => {
    const rest = ((number % unit) + unit) % unit;
    const tallied = counts.map((_, place) => Math.floor(rest / base ** place) % base);
    return { values: [withTotal ? Math.min((number - rest) / unit, cap) : 0, ...tallied], ways };
  });
  return { outcomes, rolls: spread.rolls };
}
