import { sha256 } from '@noble/hashes/sha2.js';
import { concat } from './bytes.ts';

/** The Merkle tree of RFC 6962, kept as its right edge. */

export const leafHash = (bytes: Uint8Array): Uint8Array => sha256(concat(Uint8Array.of(0), bytes));
export const nodeHash = (left: Uint8Array, right: Uint8Array): Uint8Array =>
  sha256(concat(Uint8Array.of(1), left, right));

/** The roots of the largest complete subtrees, from the left: all that appending needs. */
export type Frontier = readonly Uint8Array[];

/** Adds leaf number `seq`. `nodes` are the inner nodes that it completes, from level 1 up. */
export function appendLeaf(frontier: Frontier, seq: number, leaf: Uint8Array): { frontier: Frontier; nodes: Frontier } {
  const edge = [...frontier];
  const nodes: Uint8Array[] = [];
  let top = leaf;
  for (let index = seq; index % 2 === 1; index = (index - 1) / 2) {
    top = nodeHash(edge.pop() as Uint8Array, top);
    nodes.push(top);
  }
  return { frontier: [...edge, top], nodes };
}

/** The root over adjacent complete subtrees, of which there must be at least one. */
export const rootOf = (frontier: Frontier): Uint8Array => frontier.reduceRight((right, left) => nodeHash(left, right));
