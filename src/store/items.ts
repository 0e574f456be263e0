import type { Note } from '../core/proof/entry.ts';

/** One entry as the `ledger` table holds it. Only `entry` is hashed. */
export interface Item {
  readonly seq: number;
  /** The entry's canonical JSON. */
  readonly entry: string;
  /** The pin of its link. */
  readonly pin: string;
  /** The inner nodes of the tree that it completes, from level 1 up. */
  readonly nodes: readonly Uint8Array[];
  /** Random for each attempt, so that a writer can tell its own put from another's. */
  readonly nonce: Uint8Array;
  /** HMACs of the idempotency key and of the request that came with it. */
  readonly key?: Uint8Array;
  readonly request?: Uint8Array;
  readonly note?: Note;
  /** What the entry seals, such as a secret roll's command, salt and dice, encrypted with a key of the game's. */
  readonly sealed?: Uint8Array;
  /** On entry 0: the game's secret, encrypted with the master key. */
  readonly secret?: Uint8Array;
  /** If it was put back from a backup: when that was made. A game whose last item has it owes `mark-restore`. */
  readonly restored?: string;
  /** The time of the append by the server's clock, only if that was behind the entry's `at`. */
  readonly clock?: string;
}

/** A store keeps an item's nodes end to end. */
export const splitNodes = (packed: Uint8Array = new Uint8Array()): Uint8Array[] =>
  Array.from({ length: packed.length / 32 }, (_, index) => packed.subarray(index * 32, index * 32 + 32));
