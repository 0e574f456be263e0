/** Counts of equally likely rolls by their total: `ways[i]` of them come to `min + i`. */
export interface Spread {
  readonly min: number;
  readonly ways: readonly bigint[];
}

const zeros = (length: number): bigint[] => new Array<bigint>(length).fill(0n);

export const certain = (total: number): Spread => ({ min: total, ways: [1n] });

export const negated = ({ min, ways }: Spread): Spread => ({ min: 1 - min - ways.length, ways: ways.toReversed() });

/** Adds `factor` times each of `ways` into `target`, from index `offset` on. */
function addInto(target: bigint[], ways: readonly bigint[], offset: number, factor: bigint): void {
  if (factor === 0n) return;
  ways.forEach((count, index) => {
    if (count !== 0n) target[offset + index] = (target[offset + index] as bigint) + count * factor;
  });
}

/** The sum of two independent rolls. */
export function plus(a: Spread, b: Spread): Spread {
  const ways = zeros(a.ways.length + b.ways.length - 1);
  for (const [offset, factor] of b.ways.entries()) addInto(ways, a.ways, offset, factor);
  return { min: a.min + b.min, ways };
}

/** Adds one die whose faces run from `lowest` up in ones. A running sum makes the cost independent of `sides`. */
export function plusDie({ min, ways }: Spread, lowest: number, sides: number): Spread {
  let window = 0n;
  const next = zeros(ways.length + sides - 1).map((_, index) => {
    window += (ways[index] ?? 0n) - (index < sides ? 0n : (ways[index - sides] as bigint));
    return window;
  });
  return { min: min + lowest, ways: next };
}

/** How many of `count` dice succeed, when `hits` faces of each do and `misses` do not. */
export function successes(count: number, hits: number, misses: number): Spread {
  const die = { min: 0, ways: [BigInt(misses), BigInt(hits)] };
  return Array.from({ length: count }, () => die).reduce(plus, certain(0));
}

/**
 * The sum of the best `keep` of `count` dice. `scores` has what each face is worth, the best face first.
 * Goes through the faces in that order, choosing how many of the dice not yet placed show each.
 */
export function bestOf(count: number, keep: number, scores: readonly number[]): Spread {
  const lowest = Math.min(...scores);
  const width = Math.max(...scores) - lowest;
  const full = zeros(keep * width + 1);
  const placed = Array.from({ length: keep }, (_, dice) => (dice === 0 ? [1n] : zeros(dice * width + 1)));
  for (const [rank, value] of scores.entries()) {
    const worse = BigInt(scores.length - rank - 1);
    for (let dice = keep - 1; dice >= 0; dice--) {
      const ways = placed[dice] as bigint[];
      const left = count - dice;
      // Of the rolls in which no die left is better than this face, those that show it often enough to fill the hand.
      let filling = (worse + 1n) ** BigInt(left) - worse ** BigInt(left);
      let choices = 1n;
      for (let showing = 1; dice + showing < keep; showing++) {
        choices = (choices * BigInt(left - showing + 1)) / BigInt(showing);
        filling -= choices * worse ** BigInt(left - showing);
        addInto(placed[dice + showing] as bigint[], ways, showing * (value - lowest), choices);
      }
      addInto(full, ways, (keep - dice) * (value - lowest), filling);
    }
  }
  return { min: keep * lowest, ways: full };
}

/**
 * What up to `most` explosions add to `count` dice, at `step` each. Rolls are counted as if `most` extra dice were
 * always drawn, so that they are equally likely; those with more explosions are left out.
 */
export function explosions(count: number, sides: number, step: number, most: number): Spread {
  const ways = zeros(most * step + 1);
  let orders = 1n;
  for (let exploded = 0; exploded <= most; exploded++) {
    ways[exploded * step] = orders * BigInt(sides) ** BigInt(most - exploded);
    orders = (orders * BigInt(count + exploded)) / BigInt(exploded + 1);
  }
  return { min: 0, ways };
}
