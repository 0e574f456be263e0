import { refuse } from '../rules/refusal.ts';
import { addsDice, addUp, dieValue, keepsLowest, keptOf, matches, type Pool, score } from './expression.ts';
import { poolText } from './spelling.ts';
import {
  bestOf,
  type Counted,
  entriesOf,
  explosions,
  gathered,
  repeated,
  type Spend,
  type Spread,
  summed,
} from './spread.ts';

export const noOdds = (why: string): never => refuse('odds-too-large', `${why} The roll itself is still allowed.`);

/** Whether its explosions can go on and on. */
export const isEndless = ({ explode }: Pool): boolean => explode !== undefined && explode.name !== 'xo';

const facesOf = ({ sides }: Pool): number[] => Array.from({ length: sides }, (_, index) => index + 1);
const worthOf = (pool: Pool, face: number): number => score(pool, dieValue(pool, face));

/** A pool's range is asked for at every level of its formula, and for each limit that is tried. */
const knownWorths = new WeakMap<Pool, readonly [ending: number[], going: number[]]>();

/** What the faces that explode are worth, or the others. */
function worths(pool: Pool, exploding: boolean): readonly number[] {
  const where = (explodes: boolean): number[] =>
    facesOf(pool)
      .filter((face) => matches(pool.explode?.on, face) === explodes)
      .map((face) => worthOf(pool, face));
  const both = knownWorths.get(pool) ?? [where(false), where(true)];
  knownWorths.set(pool, both);
  return both[exploding ? 1 : 0];
}

const leastWorth = (pool: Pool): number => Math.min(...worths(pool, true), ...worths(pool, false));
const rerolledFaces = (pool: Pool): number => facesOf(pool).filter((face) => matches(pool.reroll?.on, face)).length;

/** Refuses a pool whose odds cannot be exact at any cost. */
export function checkPool(pool: Pool): void {
  if (pool.reroll?.name === 'rr' && 2 * rerolledFaces(pool) > pool.sides) {
    noOdds(`Exact odds need rr on at most half the faces, unlike ${poolText(pool)}.`);
  }
  if (!pool.explode) return;
  // Each explosion must add something, or no total would be free of the endless ones.
  const rises = Math.min(...worths(pool, true)) > 0 && worths(pool, false).length > 0;
  const sure = addsDice(pool) ? !pool.keep : !pool.success && !keepsLowest(pool);
  if (!sure || (isEndless(pool) && !rises)) {
    noOdds(`Exact odds of exploding dice need a total that rises by chance with each one, unlike ${poolText(pool)}.`);
  }
}

/** No total of the pool is outside these, except that endless explosions go higher than is likely. */
export function poolRange(pool: Pool): [lowest: number, highest: number] {
  const [going, ending] = [worths(pool, true), worths(pool, false)];
  const [kept, least] = [keptOf(pool, pool.count), leastWorth(pool)];
  if (isEndless(pool)) {
    const likely = Math.ceil((2 * pool.count * going.length) / ending.length) + 2;
    return [kept * least, kept * Math.max(...ending) + likely * Math.ceil(addUp(going) / going.length)];
  }
  const [most, dice] = [Math.max(...going, ...ending), pool.explode ? 2 * kept : kept];
  return [Math.min(kept * least, dice * least), Math.max(kept * most, dice * most)];
}

/**
 * The most rerolls and explosions that the pool can draw while its total is below a limit. It leaves out `rr`, whose
 * odds ignore the limit on dice.
 */
export function drawsBelow(pool: Pool, limit: number): number {
  const rerolls = pool.reroll?.name === 'ro' ? pool.count : 0;
  if (!isEndless(pool)) return rerolls + (pool.explode ? pool.count : 0);
  const least = leastWorth(pool);
  const otherDice = (keptOf(pool, pool.count) - 1) * least + Math.min(least, 0);
  const exploded = Math.max(0, Math.floor((limit - 1 - otherDice) / Math.min(...worths(pool, true))));
  return rerolls + (pool.keep ? pool.count * exploded : exploded);
}

/** A die once its rerolls are over: what each face is worth, from the lowest face, and the ways to end on it. */
function settledDie(pool: Pool, wanted: (face: number) => boolean = () => true): { faces: Counted[]; rolls: bigint } {
  const { reroll, sides } = pool;
  const rerolled = rerolledFaces(pool);
  const waysOf = (face: number): number => {
    const stays = Number(!matches(reroll?.on, face));
    return reroll?.name === 'ro' ? stays * sides + rerolled : stays;
  };
  return {
    faces: facesOf(pool).flatMap((face) =>
      wanted(face) ? [[worthOf(pool, face), BigInt(waysOf(face))] as const] : [],
    ),
    rolls: BigInt(addUp(facesOf(pool).map(waysOf))),
  };
}

/** A die with only the faces that explode listed, or only the others. */
function dieWhere(pool: Pool, exploding: boolean): Spread {
  const { faces, rolls } = settledDie(pool, (face) => matches(pool.explode?.on, face) === exploding);
  return gathered(faces, rolls);
}

/** Dice that are not rerolled and explode without end: the faces that end each run, and those before them. */
function endlessDice(pool: Pool, count: number, spend: Spend, limit: number): Spread {
  const ends = repeated(dieWhere(pool, false), count, spend, limit);
  const runs = explosions(count, dieWhere(pool, true), spend, limit - (ends.totals[0] ?? limit));
  return summed([ends, runs], spend, limit);
}

/** One die with all that it adds. */
function wholeDie(pool: Pool, spend: Spend, limit: number): Spread {
  const ending = dieWhere(pool, false);
  if (!pool.explode) return ending;
  const added = { ...pool, reroll: undefined };
  const after = isEndless(pool)
    ? endlessDice(added, 1, spend, limit)
    : dieWhere({ ...added, explode: undefined }, false);
  const going = summed([dieWhere(pool, true), after], spend, limit);
  const ended = entriesOf(ending).map(([total, ways]): Counted => [total, ways * after.rolls]);
  return gathered([...ended, ...entriesOf(going)], going.rolls, limit);
}

/** Neighbouring faces that are worth the same need not be told apart. */
function merged(faces: readonly Counted[]): Counted[] {
  const result: [number, bigint][] = [];
  for (const [worth, ways] of faces) {
    const last = result.at(-1);
    if (last?.[0] === worth) last[1] += ways;
    else result.push([worth, ways]);
  }
  return result;
}

/** The totals below a limit of a pool that `checkPool` allows. An endless one needs a finite limit. */
export function poolSpread(pool: Pool, spend: Spend, limit: number): Spread {
  const { count } = pool;
  const keep = keptOf(pool, count);
  if (pool.keep && !pool.explode) {
    const { faces, rolls } = settledDie(pool);
    const ranked = merged(keepsLowest(pool) ? faces : faces.toReversed());
    return summed([bestOf({ count, keep, faces: ranked, rolls }, spend, Infinity)], spend, limit);
  }
  if (isEndless(pool) && !pool.keep && !pool.reroll) {
    return endlessDice(pool, count, spend, limit);
  }
  const die = wholeDie(pool, spend, limit - (keep - 1) * leastWorth(pool));
  if (!pool.keep) return repeated(die, count, spend, limit);
  return bestOf({ count, keep, faces: entriesOf(die).toReversed(), rolls: die.rolls }, spend, limit);
}
