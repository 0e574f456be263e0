/** An exact chance, always in lowest terms. */
export interface Fraction {
  readonly n: bigint;
  readonly d: bigint;
}

export function fraction(numerator: bigint | number, denominator: bigint | number = 1n): Fraction {
  const [n, d] = [BigInt(numerator), BigInt(denominator)];
  let [a, b] = [n < 0n ? -n : n, d];
  while (b !== 0n) [a, b] = [b, a % b];
  return { n: n / a, d: d / a };
}

export const fractionText = ({ n, d }: Fraction): string => `${n}/${d}`;

/** Divides as integers first, since either term alone can be past the range of a double. */
export function decimal({ n, d }: Fraction): number {
  const shift = Math.max(0, d.toString(2).length - n.toString(2).length) + 64;
  return Number((n << BigInt(shift)) / d) / 2 ** 64 / 2 ** (shift - 64);
}
