import { toHex, utf8 } from '../core/proof/bytes.ts';
import { leafHash, rootOf } from '../core/proof/tree.ts';
import { type Span, type Subtree, subtreesOf } from '../core/proof/tree-proofs.ts';
import type { Item } from '../store/items.ts';
import type { Store } from '../store/store.ts';

/** The root of each span, in hex. Items keep the nodes that they complete, so this is one batch of O(log n) reads. */
export async function hashesOf(store: Store, game: string, spans: readonly Span[]): Promise<string[]> {
  const parts = spans.map(subtreesOf);
  const seqs = [...new Set(parts.flat().map(({ seq }) => seq))];
  const items = await store.ledger.get(seqs.map((seq) => ({ game, seq })));
  const hashOf = ({ seq, level }: Subtree): Uint8Array => {
    const item = items[seqs.indexOf(seq)] as Item;
    return level === 0 ? leafHash(utf8(item.entry)) : (item.nodes[level - 1] as Uint8Array);
  };
  return parts.map((subtrees) => toHex(rootOf(subtrees.map(hashOf))));
}
