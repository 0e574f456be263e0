import fc from 'fast-check';

const sign = fc.constantFrom(1, -1);

const pool = (most) =>
  fc
    .record({
      sign,
      count: fc.integer({ min: 1, max: most.count }),
      die: fc.oneof(
        { weight: 5, arbitrary: fc.record({ sides: fc.integer({ min: 1, max: most.sides }) }) },
        { weight: 1, arbitrary: fc.constant({ sides: 3, fudge: true }) },
      ),
      explode: most.explode ? fc.boolean() : fc.constant(false),
      end: fc.constantFrom(undefined, 'highest', 'lowest'),
      kept: fc.nat(),
      comparison: fc.constantFrom(undefined, undefined, undefined, undefined, '>=', '<=', '>', '<', '='),
      target: fc.integer({ min: 0, max: most.sides }),
    })
    .map(({ sign, count, die, explode, end, kept, comparison, target }) => ({
      sign,
      count,
      ...die,
      ...(explode && !die.fudge && comparison !== '=' && { explode }),
      ...(end && { keep: { end, count: 1 + (kept % count) } }),
      ...(comparison && { success: { comparison, target } }),
    }));

const constant = fc.tuple(sign, fc.nat(1_000_000)).map(([sign, constant]) => ({ sign, constant }));

/** Expressions of up to `terms` terms, each with at most `count` dice of `sides` sides. */
export const expressions = (most) =>
  fc
    .array(fc.oneof(pool(most), pool(most), constant), { minLength: 1, maxLength: most.terms })
    .filter((terms) => terms.some((term) => term.sides));

export const anyExpression = expressions({ terms: 8, count: 25, sides: 1000, explode: true });
