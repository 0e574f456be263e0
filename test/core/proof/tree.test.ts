import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { toHex } from '../../../src/core/proof/bytes.ts';
import { appendLeaf, leafHash, rootOf } from '../../../src/core/proof/tree.ts';
import {
  consistencySpans,
  inclusionSpans,
  subtreesOf,
  verifyConsistency,
  verifyInclusion,
} from '../../../src/core/proof/tree-proofs.ts';

/** The recursive definitions of RFC 6962, section 2.1, with nothing shared with the code under test. */
const hash = (...parts) => createHash('sha256').update(Buffer.concat(parts)).digest();
function halves(data) {
  let k = 1;
  while (k * 2 < data.length) k *= 2;
  return [k, data.slice(0, k), data.slice(k)];
}
function naiveRoot(data) {
  if (data.length === 1) return hash(Buffer.of(0), data[0]);
  const [, left, right] = halves(data);
  return hash(Buffer.of(1), naiveRoot(left), naiveRoot(right));
}
function naivePath(m, data) {
  if (data.length === 1) return [];
  const [k, left, right] = halves(data);
  return m < k ? [...naivePath(m, left), naiveRoot(right)] : [...naivePath(m - k, right), naiveRoot(left)];
}
function naiveSubproof(m, data, known) {
  if (m === data.length) return known ? [] : [naiveRoot(data)];
  const [k, left, right] = halves(data);
  return m <= k
    ? [...naiveSubproof(m, left, known), naiveRoot(right)]
    : [...naiveSubproof(m - k, right, false), naiveRoot(left)];
}

const DATA = Array.from({ length: 40 }, (_, seq) => Buffer.from(`entry ${seq}`));
const SIZES = DATA.map((_, seq) => seq + 1);
const headOf = (size) => ({ size, root: naiveRoot(DATA.slice(0, size)) });

const stored = [];
for (const [seq, bytes] of DATA.entries()) {
  const { frontier, nodes } = appendLeaf(stored.at(-1)?.frontier ?? [], seq, leafHash(bytes));
  stored.push({ frontier, levels: [leafHash(bytes), ...nodes] });
}
const hashesOf = (spans) =>
  spans.map((span) => rootOf(subtreesOf(span).map(({ seq, level }) => stored[seq].levels[level])));

const OTHER = hash(Buffer.from('other'));
const spoiled = (proof) => [
  [...proof, OTHER],
  [OTHER, ...proof],
  ...proof.flatMap((_, index) => [proof.with(index, OTHER), proof.toSpliced(index, 1)]),
];

test('appending gives the root of every size up to 40', () => {
  expect(stored.map(({ frontier }) => toHex(rootOf(frontier)))).toEqual(SIZES.map((size) => toHex(headOf(size).root)));
});

test('every leaf of every size has the RFC’s inclusion proof, which verifies and no spoiled one does', () => {
  for (const size of SIZES) {
    const head = headOf(size);
    for (let seq = 0; seq < size; seq++) {
      const proof = hashesOf(inclusionSpans(seq, size));
      const [leaf] = stored[seq].levels;

      expect(proof.map(toHex)).toEqual(naivePath(seq, DATA.slice(0, size)).map(toHex));
      expect(verifyInclusion(leaf, seq, head, proof)).toBe(true);
      expect(verifyInclusion(OTHER, seq, head, proof)).toBe(false);
      expect(verifyInclusion(leaf, seq + 1, head, proof)).toBe(false);
      expect(spoiled(proof).some((bad) => verifyInclusion(leaf, seq, head, bad))).toBe(false);
    }
  }
});

test('every pair of sizes has the RFC’s consistency proof, which verifies and no spoiled one does', () => {
  const heads = SIZES.map(headOf);
  for (const newer of heads) {
    for (const older of heads.slice(0, newer.size)) {
      const proof = hashesOf(consistencySpans(older.size, newer.size));

      expect(proof.map(toHex)).toEqual(naiveSubproof(older.size, DATA.slice(0, newer.size), true).map(toHex));
      expect(verifyConsistency(older, newer, proof)).toBe(true);
      expect(verifyConsistency({ ...older, root: OTHER }, newer, proof)).toBe(false);
      expect(verifyConsistency(older, { ...newer, root: OTHER }, proof)).toBe(false);
      expect(spoiled(proof).some((bad) => verifyConsistency(older, newer, bad))).toBe(false);
    }
  }
});

test.each([-1, 0.5, 2.5, Number.NaN, Number.POSITIVE_INFINITY, 2 ** 64])('%d is refused as a seq or a size', (bad) => {
  const head = headOf(4);

  expect(verifyInclusion(OTHER, bad, head, [])).toBe(false);
  expect(verifyInclusion(OTHER, 0, { ...head, size: bad }, [])).toBe(false);
  expect(verifyConsistency({ ...head, size: bad }, head, [])).toBe(false);
  expect(verifyConsistency(headOf(1), { ...head, size: bad }, [])).toBe(false);
});

test('a proof in the largest game needs at most two stored nodes a level', () => {
  const size = 250_000;
  for (const seq of [0, 1, 77_777, 131_071, 131_072, size - 1]) {
    for (const spans of [inclusionSpans(seq, size), consistencySpans(seq + 1, size)]) {
      expect(spans.flatMap(subtreesOf).length).toBeLessThanOrEqual(2 * Math.ceil(Math.log2(size)));
    }
  }
});
