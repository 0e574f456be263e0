import { sameBytes } from './bytes.ts';
import { nodeHash } from './tree.ts';

/** The leaves from `start` up to, but without, `end`. A proof is the roots of a few such spans. */
export type Span = readonly [start: number, end: number];

/** A complete subtree of `2 ** level` leaves, named by the leaf that completed it. */
export interface Subtree {
  readonly seq: number;
  readonly level: number;
}

const levelOf = (width: number): number => width.toString(2).length - 1;
const splitOf = ([start, end]: Span): number => start + 2 ** levelOf(end - start - 1);

/** The complete subtrees that make up one of a proof's spans, from the left. */
export function subtreesOf([start, end]: Span): Subtree[] {
  if (start === end) return [];
  const level = levelOf(end - start);
  return [{ seq: start + 2 ** level - 1, level }, ...subtreesOf([start + 2 ** level, end])];
}

/** Walks from the root towards leaf `seq` until `arrived`. The siblings passed on the way come lowest first. */
function descend(seq: number, size: number, arrived: (span: Span) => boolean): { span: Span; siblings: Span[] } {
  let span: Span = [0, size];
  const siblings: Span[] = [];
  while (!arrived(span)) {
    const left: Span = [span[0], splitOf(span)];
    const right: Span = [left[1], span[1]];
    siblings.unshift(seq < left[1] ? right : left);
    span = seq < left[1] ? left : right;
  }
  return { span, siblings };
}

/** What proves leaf `seq` to be in the tree of `size` leaves. Needs `seq < size`. */
export const inclusionSpans = (seq: number, size: number): Span[] =>
  descend(seq, size, ([start, end]) => end - start === 1).siblings;

/** What proves the tree of `from` leaves to be the start of the tree of `to`. Needs `0 < from <= to`. */
export function consistencySpans(from: number, to: number): Span[] {
  const { span, siblings } = descend(from - 1, to, ([, end]) => end === from);
  return span[0] === 0 ? siblings : [span, ...siblings];
}

export interface TreeHead {
  readonly size: number;
  readonly root: Uint8Array;
}

export function verifyInclusion(leaf: Uint8Array, seq: number, head: TreeHead, proof: readonly Uint8Array[]): boolean {
  if (![seq, head.size].every(Number.isSafeInteger)) return false;
  if (seq < 0 || seq >= head.size || leaf.length !== 32) return false;
  const spans = inclusionSpans(seq, head.size);
  if (spans.length !== proof.length) return false;
  const root = proof.reduce(
    (hash, sibling, index) => ((spans[index] as Span)[0] > seq ? nodeHash(hash, sibling) : nodeHash(sibling, hash)),
    leaf,
  );
  return sameBytes(root, head.root);
}

export function verifyConsistency(older: TreeHead, newer: TreeHead, proof: readonly Uint8Array[]): boolean {
  if (![older.size, newer.size].every(Number.isSafeInteger)) return false;
  if (older.size < 1 || older.size > newer.size) return false;
  const { span, siblings } = descend(older.size - 1, newer.size, ([, end]) => end === older.size);
  // Where the older tree is a complete subtree, the proof leaves out its root.
  const [start, ...rest] = span[0] === 0 ? [older.root, ...proof] : proof;
  if (!start || rest.length !== siblings.length) return false;
  let [oldRoot, newRoot] = [start, start];
  for (const [index, sibling] of rest.entries()) {
    if ((siblings[index] as Span)[0] >= older.size) newRoot = nodeHash(newRoot, sibling);
    else [oldRoot, newRoot] = [nodeHash(sibling, oldRoot), nodeHash(sibling, newRoot)];
  }
  return sameBytes(oldRoot, older.root) && sameBytes(newRoot, newer.root);
}
